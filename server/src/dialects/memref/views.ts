/** `memref.view`, `memref.transpose` and the op that takes a view apart. */

import { isPermutation } from '../../ir/affine-maps';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { stridesAndOffset } from '../../ir/strides';
import { differ, listsDiffer, typesOf } from '../../ir/type-queries';
import { INDEX, type MemRefType, type Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import { parseAffineMap } from '../../syntax/builtin/affine';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseColonMemRefType } from '../common/kinds';
import { affineMapAttribute } from '../common/operands';
import { dynamicCount, type Ranked, sizesHint, verifyDynamicSizes } from '../common/shaped';
import { canonicalForm, viewType } from './layouts';
import { hasIdentityLayout, rankedMemRefOf, verifySameSpace } from './type-queries';

export function registerViews(dialect: DialectBuilder): void {
  dialect.releases(0, 21).op('memref.view', { verify: (verifier) => verifyView(verifier, verifySizeOperands) });
  dialect.releases(22).op('memref.view', { verify: (verifier) => verifyView(verifier, verifyDynamicSizes) });
  dialect.releases(0, 14).op('memref.view', { parse: parseView });
  dialect.op('memref.transpose', { parse: parseTranspose, inferredTypes: inferTranspose });
  dialect.releases(0, 15).op('memref.transpose', { verify: verifyComposedTranspose });
  dialect.releases(16).op('memref.transpose', { verify: verifyTranspose });
  dialect.op('memref.extract_strided_metadata', { verify: verifyStridedMetadata, inferredTypes: inferStridedMetadata });
}

/** `%buffer[%offset][%sizes] {attributes} : type to type` */
function parseView(parser: OpParser): void {
  const source = parser.operand();
  const at = parser.start;
  const offsets = parser.operandList('[');
  if (offsets.length !== 1) parser.failCustom('expects 1 offset operand', { at });
  const sizes = parser.operandList('[');
  parser.optionalAttributes();
  parser.addOperand(source, parser.colonType());
  parser.addOperandsOfType([...offsets, ...sizes], INDEX);
  parser.expectKeyword('to');
  parser.addResults([parser.type()]);
}

function verifyView(verifier: Verifier, verifySizes: typeof verifyDynamicSizes): void {
  const [base, result] = [rankedMemRefOf(verifier.op.operands[0]), rankedMemRefOf(verifier.op.results[0])];
  if (!hasIdentityLayout(base)) verifier.failPlain(`unsupported map for base memref type ${quoteType(base)}`);
  if (!hasIdentityLayout(result)) verifier.failPlain(`unsupported map for result memref type ${quoteType(result)}`);
  verifySameSpace(verifier, 'base memref', 'view');
  verifySizes(verifier, 'sizes');
}

function verifySizeOperands(verifier: Verifier, group: string): void {
  const type = rankedMemRefOf(verifier.op.results[0]);
  if (verifier.op.operandGroup(group).length === dynamicCount(type.shape)) return;
  verifier.failPlain(`incorrect number of size operands for type ${quoteType(type)}`, { hint: sizesHint(type) });
}

function parseTranspose(parser: OpParser): void {
  const source = parser.operand();
  parser.addAttribute('permutation', parseAffineMap(parser));
  parser.optionalAttributes();
  parser.addOperand(source, parseColonMemRefType(parser));
  parser.expectKeyword('to');
  parser.addResults([parser.type()]);
}

function transposedType(verifier: Verifier): Ranked<MemRefType> {
  const inferred = inferTranspose(verifier.op);
  if (inferred) return inferred[0];
  if (!isPermutation(affineMapAttribute(verifier.op, 'permutation'))) verifier.fail('expected a permutation map');
  verifier.fail('expected a permutation map of same rank as the input');
}

function inferTranspose(op: Operation): Ranked<MemRefType>[] | undefined {
  const source = rankedMemRefOf(op.operands[0]);
  const map = affineMapAttribute(op, 'permutation');
  if (!isPermutation(map) || map.dimensions !== source.shape.length) return undefined;
  const permute = (values: readonly number[]): number[] =>
    map.results.map((result) => (result.kind === 'dimension' ? values[result.position] : notUnderstood()));
  const { strides, offset } = stridesAndOffset(source) ?? notUnderstood();
  const [shape, layout] = [permute(source.shape), { strides: permute(strides), offset }];
  return [viewType(source, shape, layout)];
}

/** The layout was the source's map composed with the permutation, which permutes the strides alike only up to rank 2. */
function verifyComposedTranspose(verifier: Verifier): void {
  const [expected, result] = [transposedType(verifier), rankedMemRefOf(verifier.op.results[0])];
  const strides = (type: MemRefType): string => String(stridesAndOffset(type)?.strides);
  const isSimple = expected.shape.length <= 2 && !expected.shape.includes(1);
  if (String(expected.shape) === String(result.shape) && (!isSimple || strides(expected) === strides(result))) return;
  const source = quoteType(verifier.op.operands[0].type);
  verifier.fail(
    `output type ${quoteType(result)} does not match transposed input type ${source}, ${quoteType(canonicalForm(expected))}`,
  );
}

function verifyTranspose(verifier: Verifier): void {
  const [expected, result] = [transposedType(verifier), rankedMemRefOf(verifier.op.results[0])];
  const canonical = canonicalForm(expected);
  if (!differ(canonical, canonicalForm(result))) return;
  verifier.fail(
    `result type ${quoteType(result)} is not equivalent to the canonical transposed input type ${quoteType(canonical)}`,
    { hint: `Write ${quoteType(expected)}.` },
  );
}

function inferStridedMetadata(op: Operation): Type[] {
  const source = rankedMemRefOf(op.operands[0]);
  return [viewType(source, []), ...new Array<Type>(1 + 2 * source.shape.length).fill(INDEX)];
}

function verifyStridedMetadata(verifier: Verifier): void {
  const inferred = inferStridedMetadata(verifier.op);
  const written = typesOf(verifier.op.results);
  if (!listsDiffer(inferred, written)) return;
  const list = (types: readonly Type[]): string => types.map(quoteType).join(', ');
  verifier.fail(
    `inferred type(s) ${list(inferred)} are incompatible with return type(s) of operation ${list(written)}`,
    {
      hint: 'The results are the base buffer, the offset, the sizes and the strides.',
    },
  );
}
