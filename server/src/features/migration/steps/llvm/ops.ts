/** Changes to the llvm dialect's ops that have nothing to do with pointers. */
import { elementsOf, integerOf, integersOf } from '../../../../ir/attribute-queries';
import type { Edit } from '../../../fixes/fix';
import { insert } from '../../../fixes/item-text';
import type { OpSite } from '../../op-site';
import { left, type Outcome, renameAttributes, renameOps, rewrite, type Step } from '../../step';
import { constantOf, dropElement, inputTypes, lastOuter, listAfter, rewriteText, trailingTypes } from './written';

/** By the numbers that stood for them. */
const LINKAGES =
  'private internal available_externally linkonce weak common appending extern_weak linkonce_odr weak_odr external';

/** The last operands of these intrinsics became attributes with these names. */
const IMMEDIATES: Readonly<Record<string, readonly string[]>> = {
  'llvm.intr.memcpy': ['isVolatile'],
  'llvm.intr.memmove': ['isVolatile'],
  'llvm.intr.memset': ['isVolatile'],
  'llvm.intr.memcpy.inline': ['len', 'isVolatile'],
  'llvm.intr.abs': ['is_int_min_poison'],
  'llvm.intr.ctlz': ['is_zero_poison'],
  'llvm.intr.cttz': ['is_zero_poison'],
  'llvm.intr.prefetch': ['rw', 'hint', 'cache'],
};

/** Where each loop option went in a `#llvm.loop_annotation`. */
const LOOP_OPTIONS: Readonly<Record<string, readonly [group: string, parameter: string]>> = {
  disable_unroll: ['unroll', 'disable'],
  disable_licm: ['licm', 'disable'],
  interleave_count: ['interleave', 'count'],
  disable_pipeline: ['pipeline', 'disable'],
  pipeline_initiation_interval: ['pipeline', 'initiationinterval'],
};

function annotateLoop(site: OpSite): Outcome {
  const entry = site.entry('llvm.loop');
  if (!entry?.value) return undefined;
  const options = /^\{\s*options\s*=\s*#llvm\.loopopts<([^>]*)>\s*\}$/.exec(site.text(entry.value))?.[1];
  if (options === undefined) return left('a loop is described by a #llvm.loop_annotation now, without metadata ops');
  const groups = new Map<string, string[]>();
  for (const [, option, value] of options.matchAll(/(\w+)\s*=\s*(\w+)/g)) {
    if (!Object.hasOwn(LOOP_OPTIONS, option)) return left(`'${option}' is no loop option`);
    const [group, parameter] = LOOP_OPTIONS[option];
    groups.set(group, [...(groups.get(group) ?? []), `${parameter} = ${value}${/^\d/.test(value) ? ' : i32' : ''}`]);
  }
  const parts = Array.from(groups, ([group, parameters]) => `${group} = <${parameters.join(', ')}>`);
  return site.replace(entry, `loop_annotation = #llvm.loop_annotation<${parts.join(', ')}>`);
}

/** The variable's value is what the address points to. */
function dereferenceDebugAddress(site: OpSite): Outcome {
  const equals = lastOuter(site, '=');
  if (site.isGeneric || equals < 1) return undefined;
  const expression = insert(site.tokens[equals - 1].end, ' #llvm.di_expression<[DW_OP_deref]>');
  return [site.rename('llvm.intr.dbg.value'), expression];
}

function nameLinkage(site: OpSite): Outcome {
  const linkage = LINKAGES.split(' ')[integerOf(site.op.attribute('linkage')) ?? -1];
  return linkage ? site.setAttribute('linkage', `#llvm.linkage<${linkage}>`) : undefined;
}

function addSwitchType(site: OpSite): Outcome {
  const value = site.match(/^\s*(%[\w$.#-]+)\s*,/);
  return value && insert(value.range(1).end, ' : i32');
}

/** `[0 : i32, 1 : i32]` becomes `[0, 1]`. */
function untypePositions(site: OpSite): Edit[] {
  if (site.isGeneric) return denseArray(site, ...(site.entry('mask') ? ['mask', 'i32'] : ['position', 'i64']));
  const edits = listAfter(site, lastOuter(site, '[')).flatMap((position) => {
    const number = /^(-?\w+)\s*:/.exec(site.text(position))?.[1];
    return number ? site.replace(position, number) : [];
  });
  const types = trailingTypes(site);
  return types.length === 2 ? [...edits, dropElement(types, 1)] : edits;
}

function denseArray(site: OpSite, name = '', element = '', newName = name): Edit[] {
  const [entry, attribute] = [site.entry(name), site.op.attribute(name)];
  const values = attribute?.kind === 'dense-array' ? undefined : integersOf(attribute);
  if (!entry || !values) return [];
  return [site.replace(entry, `${newName} = array<${element}${values.length ? ': ' : ''}${values.join(', ')}>`)];
}

function respellWeights(site: OpSite): Outcome {
  const weights = site.match(/\bweights\s*\(\s*(dense<[^>]*>\s*:\s*\w+<[^>]*>)/);
  const values = integersOf(site.op.attribute('branch_weights'));
  if (weights && values) return site.replace(weights.range(1), `[${values.join(', ')}]`);
  return denseArray(site, 'branch_weights', 'i32');
}

function inlineImmediates(site: OpSite): Outcome {
  const { op } = site;
  const names = IMMEDIATES[op.name];
  if (op.attribute(names[0])) return undefined;
  const [operands, types] = [listAfter(site, 0), inputTypes(site)];
  const first = op.operands.length - names.length;
  if (first < 1 || operands.length !== op.operands.length || types.length !== operands.length) return undefined;
  const edits: Edit[] = [];
  const entries: string[] = [];
  for (const [offset, name] of names.entries()) {
    const index = first + offset;
    const value = constantOf(site, op.operands[index]);
    if (value === undefined)
      return left(`'${name}' is an attribute now, and ${op.operands[index].name} is no constant`);
    const type = site.text(types[index]);
    entries.push(`${name} = ${type === 'i1' ? value !== 0 : `${value} : ${type}`}`);
    edits.push(dropElement(operands, index), dropElement(types, index));
  }
  return [...edits, site.addAttributes(entries.join(', '))];
}

function respellReassociation(site: OpSite): Outcome {
  const entry = site.entry('reassoc');
  if (!entry) return undefined;
  const flags = integerOf(site.op.attribute('reassoc')) ? 'reassoc' : 'none';
  return site.replace(entry, `fastmathFlags = #llvm.fastmath<${flags}>`);
}

/** The token for the coroutine's results, of which it had none. */
function addCoroutineResults(site: OpSite): Outcome {
  const operands = site.match(/%[\w$.#-]+\s*,\s*%[\w$.#-]+/);
  const types = inputTypes(site);
  if (!operands || site.op.operands.length !== 2 || types.length !== 2) return undefined;
  const none = site.fresh('none');
  const definition = site.before(`${none} = llvm.mlir.none : !llvm.token`);
  return [definition, insert(operands.end, `, ${none}`), insert(types[1].end, ', !llvm.token')];
}

/** The generic form has to say that there are no operand bundles. */
function addEmptyBundles(site: OpSite): Outcome {
  if (!site.isGeneric || site.entry('op_bundle_sizes')) return undefined;
  const { name, operands } = site.op;
  const none = 'op_bundle_sizes = array<i32>';
  const segments = site.entry('operandSegmentSizes')?.value;
  if (segments) return [insert(segments.end - 1, ', 0'), site.addAttributes(none)];
  if (name === 'llvm.intr.assume') return site.addAttributes(none);
  return site.addAttributes(`${none}, operandSegmentSizes = array<i32: ${operands.length}, 0>`);
}

function moveAttributesBeforeType(site: OpSite): Outcome {
  const [dictionary] = site.dictionaries;
  const colon = lastOuter(site, ':');
  if (site.isGeneric || !dictionary || colon < 1 || dictionary.start < site.tokens[colon].start) return undefined;
  const moved = dictionary.entries.length > 0 ? ` ${site.text(dictionary)}` : '';
  return [insert(site.tokens[colon - 1].end, moved), site.replace(dictionary.removal, '')];
}

/** Each constructor or destructor has associated data, which was null. */
function addStructorData(site: OpSite): Outcome {
  const kind = site.op.name.slice(-'ctors'.length);
  const [functions, priorities] = [site.entry(kind), site.entry('priorities')];
  if (!functions || !priorities || site.entry('data')) return undefined;
  const data = `data = [${(elementsOf(site.op.attribute(kind)) ?? []).map(() => '#llvm.zero').join(', ')}]`;
  if (site.isGeneric) return site.addAttributes(data);
  const clauses = ` ${site.text(functions)}, ${site.text(priorities)}, ${data}`;
  const [{ entries, removal }] = site.dictionaries;
  if (entries.length === 2) return site.replace({ start: site.op.focusEnd, end: removal.end }, clauses);
  return [insert(site.op.focusEnd, clauses), ...site.removeAttributes(kind, 'priorities')];
}

function dropLifetimeSize(site: OpSite): Outcome {
  if (site.isGeneric) return site.removeAttributes('size');
  const size = site.match(/[^\s%][^%]*,\s*(?=%)/);
  return size && site.replace(size, '');
}

export const OP_STEPS: readonly Step[] = [
  rewrite(14, 'llvm.func llvm.mlir.global', nameLinkage),
  renameAttributes(14, 'llvm.mlir.global', { type: 'global_type' }),
  rewriteText(14, 'llvm.switch', addSwitchType),
  renameAttributes(15, 'llvm.func', { type: 'function_type' }),
  rewriteText(16, 'llvm.extractvalue llvm.insertvalue llvm.shufflevector', untypePositions),
  rewrite(16, 'llvm.getelementptr', (site) => denseArray(site, 'structIndices', 'i32', 'rawConstantIndices')),
  rewrite(17, 'llvm.cond_br llvm.switch llvm.call llvm.invoke', respellWeights),
  rewrite(17, 'llvm.br llvm.cond_br', annotateLoop),
  rewrite(17, Object.keys(IMMEDIATES).join(' '), inlineImmediates),
  rewrite(19, 'llvm.intr.vector.reduce.fadd llvm.intr.vector.reduce.fmul', respellReassociation),
  // Only LLVM 19 reads the expression, but 17 no longer knows the op.
  rewrite(17, 'llvm.intr.dbg.addr', dereferenceDebugAddress),
  rewrite(19, 'llvm.intr.coro.end', addCoroutineResults),
  renameAttributes(20, 'llvm.func', { memory: 'memory_effects' }),
  renameOps(20, { 'llvm.intr.experimental.stepvector': 'llvm.intr.stepvector' }),
  rewrite(20, 'llvm.call llvm.invoke llvm.call_intrinsic llvm.intr.assume', addEmptyBundles),
  rewrite(21, 'llvm.call_intrinsic', moveAttributesBeforeType),
  rewrite(21, 'llvm.mlir.global_ctors llvm.mlir.global_dtors', addStructorData),
  rewrite(22, 'llvm.intr.lifetime.start llvm.intr.lifetime.end', dropLifetimeSize),
];
