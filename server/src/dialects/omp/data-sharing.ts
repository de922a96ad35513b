/** Private and reduction variables, and the declarations that they name. */
import { elementsOf, heldType, integersOf, symbolPathOf } from '../../ir/attribute-queries';
import type { Attribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { printAttribute, quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import type { Region } from '../../ir/region';
import { differ, isOfDialect, isOpaque, listsDiffer, typesOf } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Verifier, Verify } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { declarationNote, functionTypeOf } from '../common/function-queries';
import { childrenOf, valueKey } from '../common/requirements';

export const UNDEFINED_SYMBOL = { code: 'undefined-symbol' } as const;

export function registerDataSharing(dialect: DialectBuilder): void {
  dialect.op('omp.private', { verify: verifyPrivatizer });
  dialect.op('omp.declare_reduction', { verify: verifyReductionDeclaration });
}

export function declarationOf(verifier: Verifier, symbol: Attribute, ...kinds: string[]): Operation | undefined {
  const target = verifier.lookUpSymbol(symbolPathOf(symbol) ?? notUnderstood());
  return target && kinds.includes(target.name) ? target : undefined;
}

/** `clause` is `reduction`, `in_reduction` or `task_reduction`. */
export const reductions =
  (clause = 'reduction'): Verify =>
  (verifier: Verifier) => {
    const { op } = verifier;
    const variables = op.operandGroup(`${clause}_vars`);
    const symbols = elementsOf(op.attribute(`${clause}_syms`));
    if (variables.length === 0) {
      if (symbols) verifier.fail('unexpected reduction symbol references');
      return;
    }
    if (symbols?.length !== variables.length)
      verifier.fail('expected as many reduction symbol references as reduction variables');
    if ((integersOf(op.attribute(`${clause}_byref`)) ?? variables).length !== variables.length) {
      verifier.failPlain('expected as many reduction variable by reference attributes as reduction variables');
    }
    const seen = new Set<string>();
    for (const [index, variable] of variables.entries()) {
      if (seen.has(valueKey(variable))) verifier.fail('accumulator variable used more than once');
      seen.add(valueKey(variable));
      const declaration =
        declarationOf(verifier, symbols[index], 'omp.declare_reduction') ??
        verifier.fail(
          `expected symbol reference ${printAttribute(symbols[index])} to point to a reduction declaration`,
          UNDEFINED_SYMBOL,
        );
      const type = declaration.regions[3]?.arguments[0]?.type;
      if (!type || !differ(type, variable.type)) continue;
      verifier.fail(
        `expected accumulator (${quoteType(variable.type)}) to be the same type as reduction declaration (${quoteType(type)})`,
        { notes: [declarationNote(declaration)] },
      );
    }
  };

export function verifyPrivateVariables(verifier: Verifier): void {
  const variables = verifier.op.operandGroup('private_vars');
  const symbols = elementsOf(verifier.op.attribute('private_syms')) ?? [];
  if (variables.length !== symbols.length) {
    verifier.failPlain(
      'inconsistent number of private variables and privatizer op symbols, ' +
        `private vars: ${variables.length} vs. privatizer op symbols: ${symbols.length}`,
    );
  }
  for (const [index, { type }] of variables.entries()) {
    const privatizer =
      declarationOf(verifier, symbols[index], 'omp.private') ??
      verifier.failPlain(
        `failed to lookup privatizer op with symbol: '${printAttribute(symbols[index])}'`,
        UNDEFINED_SYMBOL,
      );
    const expected = argumentTypes(privatizer)[0];
    if (!expected || !differ(type, expected)) continue;
    verifier.failPlain(
      `type mismatch between a ${privatizer.enumKeyword('data_sharing_type')} variable and its privatizer op, ` +
        `var type: ${quoteType(type)} vs. privatizer op type: ${quoteType(expected)}`,
      { notes: [declarationNote(privatizer)] },
    );
  }
}

export function verifyCopyPrivate(verifier: Verifier): void {
  const variables = verifier.op.operandGroup('copyprivate_vars');
  const symbols = elementsOf(verifier.op.attribute('copyprivate_syms')) ?? [];
  if (variables.length !== symbols.length) {
    verifier.fail(
      `inconsistent number of copyprivate vars (= ${variables.length}) and functions (= ${symbols.length}), both must be equal`,
    );
  }
  for (const [index, { type }] of variables.entries()) {
    const name = printAttribute(symbols[index]);
    const { inputs } = functionTypeOf(
      declarationOf(verifier, symbols[index], 'func.func', 'llvm.func') ??
        verifier.fail(`expected symbol reference ${name} to point to a copy function`, UNDEFINED_SYMBOL),
    );
    if (inputs.length !== 2) verifier.fail(`expected copy function ${name} to have 2 operands`);
    if (differ(inputs[0], inputs[1])) verifier.fail(`expected copy function ${name} arguments to have the same type`);
    if (!differ(inputs[0], type)) continue;
    verifier.fail(
      `expected copy function arguments' type (${quoteType(inputs[0])}) to be the same as copyprivate variable's type (${quoteType(type)})`,
    );
  }
}

const argumentTypes = (op: Operation): Type[] => op.regions.flatMap((region) => typesOf(region.arguments));

function verifyPrivatizer(verifier: Verifier): void {
  const [type, ...others] = argumentTypes(verifier.op);
  const other = others.find((each) => differ(each, type));
  if (other) verifier.failPlain(`Region argument type mismatch: got ${quoteType(other)} expected ${quoteType(type)}.`);
  const [init, copy, dealloc] = verifier.op.regions;
  const verifyRegion = (region: Region, name: string, count: number): void => {
    if (region.blockCount === 0) return;
    if (region.arguments.length !== count) {
      verifier.failPlain(`\`${name}\`: expected ${count} region arguments, got: ${region.arguments.length}`);
    }
    for (const block of region.blocks) {
      const at = verifier.lastOp(block);
      if (!at?.definition?.isTerminator || at.successors.length > 0) continue;
      if (at.name !== 'omp.yield')
        verifier.failPlain('expected exit block terminator to be an `omp.yield` op.', { at });
      const yielded = typesOf(at.operands);
      if (!listsDiffer(yielded, region === dealloc ? [] : [type])) continue;
      if (region === dealloc) verifier.failPlain('Did not expect any values to be yielded.', { at });
      const got = yielded.map(quoteType).join(', ') || 'None';
      verifier.failPlain(`Invalid yielded value. Expected type: ${quoteType(type)}, got: ${got}`, { at });
    }
  };
  verifyRegion(init, 'init', 2);
  const sharing = verifier.op.enumKeyword('data_sharing_type');
  if (sharing === 'private' && copy.blockCount > 0)
    verifier.failPlain('`private` clauses do not require a `copy` region.');
  if (sharing === 'firstprivate' && copy.blockCount === 0)
    verifier.failPlain('`firstprivate` clauses require at least a `copy` region.');
  verifyRegion(copy, 'copy', 2);
  verifyRegion(dealloc, 'dealloc', 1);
}

function verifyReductionDeclaration(verifier: Verifier): void {
  const type = heldType(verifier.op.attribute('type')) ?? notUnderstood();
  const [alloc, initializer, combiner, atomic, cleanup] = verifier.op.regions;
  const takes = (region: Region, ...types: Type[]): boolean => !listsDiffer(typesOf(region.arguments), types);
  const verifyYields = (region: Region, name: string): void => {
    for (const op of childrenOf(verifier, region)) {
      if (op.name !== 'omp.yield' || !listsDiffer(typesOf(op.operands), [type])) continue;
      verifier.fail(`expects ${name} region to yield a value of the reduction type`);
    }
  };
  verifyYields(alloc, 'alloc');
  if (initializer.blockCount === 0) verifier.fail('expects non-empty initializer region');
  const count = initializer.arguments.length;
  if (count === 1 && alloc.blockCount > 0)
    verifier.fail('expects two arguments to the initializer region when an allocation region is used');
  if (count === 2 && alloc.blockCount === 0)
    verifier.fail('expects one argument to the initializer region when no allocation region is used');
  if (count < 1 || count > 2) verifier.fail('expects one or two arguments to the initializer region');
  if (initializer.arguments.some((each) => differ(each.type, type)))
    verifier.fail('expects initializer region argument to match the reduction type');
  verifyYields(initializer, 'initializer');
  if (combiner.blockCount === 0) verifier.fail('expects non-empty reduction region');
  if (!takes(combiner, type, type)) verifier.fail('expects reduction region with two arguments of the reduction type');
  verifyYields(combiner, 'reduction');
  if (atomic.blockCount > 0) {
    const pointer = atomic.arguments[0]?.type;
    if (!pointer || !takes(atomic, pointer, pointer))
      verifier.fail('expects atomic reduction region with two arguments of the same type');
    if (!mayPointTo(pointer, type))
      verifier.fail('expects atomic reduction region arguments to be accumulators containing the reduction type');
  }
  if (cleanup.blockCount > 0 && !takes(cleanup, type))
    verifier.fail('expects cleanup region with one argument of the reduction type');
}

const mayPointTo = (pointer: Type, type: Type): boolean =>
  pointer.kind === 'memref' ? !differ(pointer.element, type) : isOpaque(pointer) || isOfDialect(pointer);
