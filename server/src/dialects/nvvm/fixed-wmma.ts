/** The `wmma` ops that spell their shape, layout and element type in their names. */
import { listsDiffer, typesOf } from '../../ir/type-queries';
import { F32, I32, type Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { pointerType } from '../llvm/type-queries';
import { F16X2, type Fragment, holdsFragment, registersOf, resultType, WMMA_SPACES } from './queries';

const PREFIX = 'nvvm.wmma.m16n16k16';
const MULTIPLICAND: Fragment = [8, F16X2];
const HALVES: Fragment = [4, F16X2];
const SINGLES: Fragment = [8, F32];

export function registerFixedWmma(dialect: DialectBuilder): void {
  const strided = (...names: string[]): string[] => names.map((name) => `${PREFIX}.${name}.row.stride`);
  dialect.op(strided('load.a.f16', 'load.b.f16'), {
    verify: (verifier) => verifyLoad(verifier, 'loadAOp and loadBOp to be a struct of 8 <halfx2>s', MULTIPLICAND),
  });
  dialect.op(strided('load.c.f16', 'load.c.f32'), {
    verify: (verifier) => verifyLoad(verifier, 'loadCOp to be a struct of 4 <halfx2>s or 8 f32s', HALVES, SINGLES),
  });
  dialect.op(strided('store.d.f16'), { verify: (verifier) => verifyStore(verifier, HALVES) });
  dialect.op(strided('store.d.f32'), { verify: (verifier) => verifyStore(verifier, SINGLES) });
  dialect.op(`${PREFIX}.mma.row.row.f16.f16`, { parse: parseHalfProduct, verify: verifyHalfProduct });
  dialect.op(`${PREFIX}.mma.row.row.f32.f32`, { verify: verifySingleProduct });
}

function verifyLoad(verifier: Verifier, expected: string, ...fragments: Fragment[]): void {
  if (!accesses(verifier, [])) {
    verifier.fail('expected operands to be a source pointer in memory space 0, 1, 3 followed by ldm of the source');
  }
  requireResult(verifier, `of ${expected}`, ...fragments);
}

function verifyStore(verifier: Verifier, fragment: Fragment): void {
  if (accesses(verifier, registersOf(fragment))) return;
  verifier.fail('expected operands to be a source pointer in memoryspace 0, 1, 3 followed by ldm of the source');
}

/** Whether the operands are a pointer to `i32`, the data and a stride. */
const accesses = ({ op }: Verifier, data: readonly Type[]): boolean =>
  WMMA_SPACES.some((space) => !listsDiffer(typesOf(op.operands), [pointerType(I32, space), ...data, I32]));

function parseHalfProduct(parser: OpParser): void {
  const operands = parser.operandList();
  parser.optionalAttributes();
  parser.addOperandsOfType(operands, parser.colonType());
  parser.expect('->');
  parser.addResults([parser.type()]);
}

function verifyHalfProduct(verifier: Verifier): void {
  if (listsDiffer(typesOf(verifier.op.operands), registersOf([20, F16X2])))
    verifier.fail('expected 20 <halfx2>s as operands');
  requireResult(verifier, 'to be a struct of 4 <halfx2>s', HALVES);
}

function verifySingleProduct(verifier: Verifier): void {
  const types = typesOf(verifier.op.operands);
  if (listsDiffer(types.slice(0, 16), registersOf([16, F16X2])))
    verifier.fail('expected 16 <halfx2>s for `a` and `b` operand');
  if (listsDiffer(types.slice(16), registersOf(SINGLES))) verifier.fail('expected 8 f32s for `c` operand');
  requireResult(verifier, 'to be a struct of 8 f32s', SINGLES);
}

function requireResult(verifier: Verifier, expected: string, ...fragments: Fragment[]): void {
  const result = resultType(verifier.op);
  if (!fragments.some((fragment) => holdsFragment(result, fragment))) verifier.fail(`expected result type ${expected}`);
}
