/** Ops take over what typed pointers said: the element type, and the pointer's own type where it was implied. */
import { arrayBody, functionBody, isStruct, pointeeOf, structBody } from '../../../../dialects/llvm/type-queries';
import { heldType } from '../../../../ir/attribute-queries';
import { Operation } from '../../../../ir/operation';
import { printType } from '../../../../ir/print';
import { type Type, UNKNOWN } from '../../../../ir/types';
import type { Use } from '../../../../ir/value';
import { walk } from '../../../../ir/walk';
import type { Edit } from '../../../fixes/fix';
import { insert } from '../../../fixes/item-text';
import type { OpSite } from '../../op-site';
import { left, type Outcome, renameOps, rewrite, type Step } from '../../step';
import {
  constantOf,
  dropElement,
  inputTypes,
  lastOuter,
  listAfter,
  rewriteText,
  standalone,
  trailingTypes,
  withPrefix,
} from './written';

const TYPED_ATTRIBUTE = /^"?llvm\.(?:byval|byref|sret|inalloca)"?$/;

/** The type of the definition, for an op that does not write it. */
function definedType({ value }: Use): Type | undefined {
  return value && value.type !== UNKNOWN ? value.type : undefined;
}

/** `{llvm.byval}` becomes `{llvm.byval = f32}`. */
function typeParameterAttributes(site: OpSite): Outcome {
  const { tokens } = site;
  const untyped = tokens.filter(({ text }, index) => TYPED_ATTRIBUTE.test(text) && tokens[index + 1]?.text !== '=');
  if (untyped.length === 0) return undefined;
  const signature = heldType(site.op.attribute('function_type'));
  const parameters = signature?.kind === 'function' ? signature.inputs : signature && functionBody(signature)?.params;
  const attributes = site.entry('arg_attrs')?.value;
  const open = tokens.findIndex(({ text, start }) => (attributes ? start === attributes.start : text === '('));
  const written = listAfter(site, open);
  return untyped.flatMap(({ start, end }) => {
    const pointee = pointeeOf(parameters?.[written.findLastIndex((each) => each.start <= start)] ?? UNKNOWN);
    return pointee ? insert(end, ` = ${standalone(site, pointee)}`) : [];
  });
}

/** An index into a struct is a number, and no longer an operand. */
function inlineStructIndices(site: OpSite): Outcome {
  const [base, ...indices] = site.op.operands;
  if (site.isGeneric) {
    if (site.entry('structIndices') || site.entry('rawConstantIndices')) return undefined;
    return site.addAttributes(`structIndices = dense<${-(2 ** 31)}> : tensor<${indices.length}xi32>`);
  }
  const written = listAfter(site, lastOuter(site, '['));
  const edits: Edit[] = [];
  let type = pointeeOf(base.type);
  for (let index = 1; type && index < indices.length; index++) {
    if (!isStruct(type)) {
      type = arrayBody(type)?.elementType;
      continue;
    }
    const member = constantOf(site, indices[index]);
    if (member === undefined) return left('an index into a struct must be a constant');
    edits.push(site.replace(written[index], `${member}`), dropElement(inputTypes(site), index + 1));
    type = structBody(type)?.[member];
  }
  return edits;
}

function addElementType(site: OpSite): Outcome {
  const { op } = site;
  if (op.attribute('elem_type')) return undefined;
  const pointer = (op.name === 'llvm.alloca' ? op.results[0] : op.operands[0])?.type ?? UNKNOWN;
  const pointee = pointeeOf(pointer);
  // A vector of pointers is known only by its text.
  const inVector = /^!llvm\.vec<.*?ptr<(.*?)(?:,\s*\d+)?>\s*>$/s.exec(printType(pointer))?.[1];
  const element = pointee ? standalone(site, pointee) : inVector && withPrefix(inVector);
  if (!element) return undefined;
  return site.isGeneric ? site.addAttributes(`elem_type = ${element}`) : insert(site.end, `, ${element}`);
}

function addLoadedType(site: OpSite): Outcome {
  if (site.isGeneric || lastOuter(site, '->') >= 0) return undefined;
  const pointee = pointeeOf(site.op.operands[0].type);
  return pointee && insert(site.end, ` -> ${standalone(site, pointee)}`);
}

function addStoredType(site: OpSite): Outcome {
  const types = trailingTypes(site);
  if (site.isGeneric || types.length !== 1) return undefined;
  const pointee = pointeeOf(site.op.operands[1].type);
  return pointee && insert(types[0].start, `${standalone(site, pointee)}, `);
}

/** For an op whose first operand is a pointer that it did not write the type of. */
function addPointerType(site: OpSite): Outcome {
  const types = trailingTypes(site);
  const isCall = /call|invoke/.test(site.op.name);
  if (site.isGeneric || types.length !== 1 || (isCall && !site.match(/^\s*%/))) return undefined;
  const [pointer] = site.op.operands;
  const type = pointer && definedType(pointer);
  if (!type && !isCall) return left('the type of its pointer is not known');
  return insert(types[0].start, `${type ? printType(type) : '!llvm.ptr'}, `);
}

/** Of intrinsics that wrote their result type at most, since their operands had fixed types. */
function addOperandTypes(site: OpSite): Outcome {
  const { op, buffer } = site;
  if (site.isGeneric || /^\s*:/.test(buffer.slice(site.end, buffer.lineEnd(buffer.lineAt(site.end))))) return undefined;
  if (lastOuter(site, '->') >= 0) return undefined;
  const types = op.operands.map((use) => printType(definedType(use) ?? use.type)).join(', ');
  const [result] = trailingTypes(site);
  return result ? insert(result.start, `(${types}) -> `) : insert(site.end, ` : ${types}`);
}

const functionsByTable = new WeakMap<Operation, Map<string | undefined, Operation>>();

function calledFunction(call: Operation, name: string): Operation | undefined {
  let table = call.parent;
  while (table?.parent && !table.name.endsWith('module')) table = table.parent;
  if (!table) return undefined;
  if (!functionsByTable.has(table)) {
    const functions = new Map<string | undefined, Operation>();
    for (const region of table.regions)
      walk(region, (op) => {
        if (op instanceof Operation && op.name === 'llvm.func' && op.parent === table) functions.set(op.symbolName, op);
      });
    functionsByTable.set(table, functions);
  }
  return functionsByTable.get(table)?.get(name);
}

/** A call of a variadic function says that function's type. */
function addVariadicType(site: OpSite): Outcome {
  const { op } = site;
  if (site.match(/\bvararg\s*\(|\bvar_callee_type\b/)) return undefined;
  const name = site.match(site.isGeneric ? /\bcallee\s*=\s*@("[^"]*"|[\w$.]+)/ : /^[\w\s]*@("[^"]*"|[\w$.]+)/)
    ?.groups[1];
  const type = name
    ? heldType(calledFunction(op, name.replaceAll('"', ''))?.attribute('function_type'))
    : op.operands[0] && pointeeOf(definedType(op.operands[0]) ?? UNKNOWN);
  if (!type || !functionBody(type)?.varArg) return undefined;
  if (site.isGeneric) return site.addAttributes(`var_callee_type = ${printType(type)}`);
  const next = lastOuter(site, lastOuter(site, '{') < 0 ? ':' : '{');
  return next > 0 ? insert(site.tokens[next - 1].end, ` vararg(${printType(type)})`) : undefined;
}

const IMPLIED_OPERANDS =
  'coro.id coro.begin coro.save coro.end coro.free coro.resume vastart vacopy vaend eh.typeid.for stackrestore';

export const POINTER_STEPS: readonly Step[] = [
  rewrite(14, 'llvm.getelementptr', inlineStructIndices),
  // LLVM 16 takes them with or without the type.
  ...[16, 17].map((to) => rewrite(to, 'llvm.func func.func gpu.func', typeParameterAttributes)),
  rewriteText(17, 'llvm.atomicrmw llvm.cmpxchg llvm.call llvm.invoke', addPointerType),
  rewrite(17, IMPLIED_OPERANDS.replace(/\S+/g, 'llvm.intr.$&'), addOperandTypes),
  rewrite(19, 'llvm.getelementptr llvm.alloca', addElementType),
  rewrite(19, 'llvm.load', addLoadedType),
  rewrite(19, 'llvm.store', addStoredType),
  rewriteText(19, 'llvm.call llvm.invoke', addVariadicType),
  renameOps(19, { 'llvm.mlir.null': 'llvm.mlir.zero' }),
];
