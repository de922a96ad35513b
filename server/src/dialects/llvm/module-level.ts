/** The ops that tell the linker and loader about a module. */
import { elementsOf, heldType, integerOf, symbolPathOf } from '../../ir/attribute-queries';
import type { Attribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { notUnderstood } from '../../ir/problem';
import { isOpaque } from '../../ir/type-queries';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { isDeclaration, signatureOf } from './functions';
import { linkageOf, parseLinkage } from './keywords';
import { isPointer, pointerSpace } from './type-queries';

const NOT_IFUNC_LINKAGES = ['appending', 'common', 'extern_weak', 'available_externally'];

export function registerModuleLevel(dialect: DialectBuilder): void {
  dialect.directive('LLVMLinkage', (parser, linkage) => {
    linkage.attribute = parseLinkage(parser);
  });
  dialect.op('llvm.mlir.ifunc', { verify: verifyIndirectFunction });
  dialect.op('llvm.mlir.global_ctors', { verify: (verifier) => verifyFunctionList(verifier, 'ctors') });
  dialect.op('llvm.mlir.global_dtors', { verify: (verifier) => verifyFunctionList(verifier, 'dtors') });
  dialect.op('llvm.comdat', { verify: verifyComdatTable });
  dialect.op('llvm.linker_options', { verify: verifyAtModuleLevel });
  dialect.op('llvm.module_flags', { verify: verifyModuleFlags });
}

export function verifyAtModuleLevel(verifier: Verifier): void {
  const parent = verifier.op.parent?.definition;
  if (parent && !(parent.isSymbolTable && parent.isIsolatedFromAbove)) {
    verifier.fail('must appear at the module level', { code: 'misplaced-op' });
  }
}

function verifyIndirectFunction(verifier: Verifier): void {
  const { op } = verifier;
  const linkage = linkageOf(op) ?? notUnderstood();
  if (NOT_IFUNC_LINKAGES.includes(linkage)) {
    verifier.fail(
      `'${linkage}' linkage not supported in ifuncs, available options: private, internal, linkonce, weak, ` +
        'linkonce_odr, weak_odr, or external linkage',
    );
  }
  const resolver = throughAliases(
    verifier,
    verifier.lookUpSymbol(symbolPathOf(op.attribute('resolver')) ?? notUnderstood()),
  );
  if (resolver?.name !== 'llvm.func') verifier.fail('must have a function resolver', { code: 'undefined-symbol' });
  if (isDeclaration(verifier, resolver) || linkageOf(resolver) === 'available_externally') {
    verifier.fail('resolver must be a definition');
  }
  const { returnType } = signatureOf(resolver);
  if (!isPointer(returnType) && !isOpaque(returnType)) verifier.fail('resolver must return a pointer');
  const type = heldType(op.attribute('resolver_type')) ?? notUnderstood();
  if (!isOpaque(type) && pointerSpace(type) !== (integerOf(op.attribute('address_space')) ?? 0)) {
    verifier.fail('resolver has incorrect type');
  }
}

/** Like MLIR, this gives up at an alias that returns anything but a symbol's address. */
function throughAliases(verifier: Verifier, start: Operation | undefined): Operation | undefined {
  const seen = new Set<Operation>();
  let symbol = start;
  while (symbol?.name === 'llvm.mlir.alias') {
    if (seen.has(symbol)) notUnderstood();
    seen.add(symbol);
    const exit = lastOfInitializer(verifier, symbol);
    const address = verifier.definingOp(exit?.operands[0] ?? notUnderstood());
    symbol = address?.name === 'llvm.mlir.addressof' ? addressedSymbol(verifier, address) : notUnderstood();
  }
  return symbol;
}

/** Of any global or alias. Starting the walk watches its region even while that has no block. */
export function lastOfInitializer(verifier: Verifier, { regions: [body] }: Operation): Operation | undefined {
  if (!body?.length) return undefined;
  const [first] = verifier.walk(body);
  return first && body.entryBlock && verifier.lastOp(body.entryBlock);
}

export const addressedSymbol = (verifier: Verifier, addressOf: Operation): Operation | undefined =>
  verifier.lookUpSymbol(symbolPathOf(addressOf.attribute('global_name')) ?? notUnderstood());

function verifyFunctionList(verifier: Verifier, name: string): void {
  const [functions, priorities, data] = [name, 'priorities', 'data'].map(
    (list) => elementsOf(verifier.op.attribute(list)) ?? notUnderstood(),
  );
  if (!data.every((element) => symbolPathOf(element)?.length === 1 || mayBeNamed(element, 'llvm.zero'))) {
    verifier.failPlain('data element must be symbol or #llvm.zero', { code: 'invalid-attribute' });
  }
  if (functions.length !== priorities.length || functions.length !== data.length) {
    verifier.failPlain(`${name}, priorities, and data must have the same number of elements`);
  }
  for (const reference of functions) {
    const path = symbolPathOf(reference) ?? notUnderstood();
    const target = verifier.lookUpSymbol(path);
    if (target?.name !== 'llvm.func') {
      verifier.fail(`'${path[0]}' does not reference a valid LLVM function`, { code: 'undefined-symbol' });
    }
    if (isDeclaration(verifier, target)) verifier.fail(`'${path[0]}' does not have a definition`);
  }
}

function verifyComdatTable(verifier: Verifier): void {
  for (const op of verifier.opsOf(verifier.op.regions[0].entryBlock ?? notUnderstood())) {
    if (op.name === 'llvm.comdat_selector') continue;
    verifier.failPlain('only comdat selector symbols can appear in a comdat region', { at: op, code: 'misplaced-op' });
  }
}

function verifyModuleFlags(verifier: Verifier): void {
  verifyAtModuleLevel(verifier);
  if (elementsOf(verifier.op.attribute('flags'))?.some((flag) => !mayBeNamed(flag, 'llvm.mlir.module_flag'))) {
    verifier.fail('expected a module flag attribute', { code: 'invalid-attribute' });
  }
}

export const mayBeNamed = (attribute: Attribute, name: string): boolean =>
  attribute.kind === 'opaque-attr' || (attribute.kind === 'dialect-attr' && attribute.name === name);
