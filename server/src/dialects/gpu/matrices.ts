/** `!gpu.mma_matrix` and the ops that load, multiply and store it. */
import { printType, quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { stridesAndOffset } from '../../ir/strides';
import { isInteger, isSignless } from '../../ir/type-queries';
import { type DialectType, dialectType, F16, F32, F64, type Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import { parseDimensionList } from '../../syntax/builtin/types';
import type { Parser } from '../../syntax/parser';
import type { DialectBuilder } from '../builder';

export function registerMatrices(dialect: DialectBuilder): void {
  dialect.type('gpu.mma_matrix', { parse: parseMatrixType, verify: verifyMatrixType });
  dialect.op('gpu.subgroup_mma_load_matrix', { verify: verifyLoad });
  dialect.op('gpu.subgroup_mma_store_matrix', { verify: verifyStore });
  dialect.op('gpu.subgroup_mma_compute', { verify: verifyCompute });
}

/** The parameters of `!gpu.mma_matrix`. */
type Matrix = {
  readonly shape: readonly number[];
  readonly elementType: Type;
  /** Its role in `C += A * B`. */
  readonly operand: string;
};

const ROLES = ['AOp', 'BOp', 'COp'];

const matrixOf = (type: Type): Matrix => (type.kind === 'dialect-type' ? (type.parameters as Matrix) : notUnderstood());

function parseMatrixType(parser: Parser): Type {
  parser.expect('<');
  const shape = parseDimensionList(parser, false);
  const elementType = parser.type();
  parser.expect(',');
  const operand = parser.optionalString() ?? parser.fail('expected string', { hint: 'Write "AOp", "BOp" or "COp".' });
  parser.expect('>');
  const matrix: Matrix = { shape, elementType, operand };
  const text = `!gpu.mma_matrix<${[...shape, printType(elementType)].join('x')}, "${operand}">`;
  return dialectType('gpu.mma_matrix', matrix, text);
}

function verifyMatrixType(type: DialectType): string | undefined {
  const { shape, elementType, operand } = matrixOf(type);
  if (!ROLES.includes(operand)) return 'operand expected to be one of AOp, BOp or COp';
  if (shape.length !== 2) return 'MMAMatrixType must have exactly two dimensions';
  return isMatrixElement(elementType) ? undefined : 'MMAMatrixType elements must be SI8, UI8, I32, F16, F32, or F64';
}

function isMatrixElement(type: Type): boolean {
  if (type.kind === 'integer') return isInteger(type, 32) || (isInteger(type, 8) && !isSignless(type));
  return type === F16 || type === F32 || type === F64 || type.kind === 'unknown';
}

function verifyLoad(verifier: Verifier): void {
  verifyContiguousRows(verifier, verifier.op.operand('srcMemref').type, 'source');
}

function verifyStore(verifier: Verifier): void {
  const { op } = verifier;
  verifyContiguousRows(verifier, op.operand('dstMemref').type, 'destination');
  const { operand } = matrixOf(op.operand('src').type);
  if (operand !== 'COp') {
    verifier.failPlain("expected the operand matrix being stored to have 'COp' operand type", {
      code: 'type-constraint',
      hint: `It is an '${operand}' matrix.`,
    });
  }
}

function verifyContiguousRows(verifier: Verifier, type: Type, role: string): void {
  if (type.kind !== 'memref' || !type.layout?.exact) return;
  const strides = stridesAndOffset(type)?.strides;
  if (strides && (strides.at(-1) ?? 1) === 1) return;
  verifier.failPlain(`expected ${role} memref most minor dim must have unit stride`, {
    code: 'type-constraint',
    hint: `Its type is ${quoteType(type)}.`,
  });
}

function verifyCompute(verifier: Verifier): void {
  const matrices = verifier.op.operands.map(({ type }) => matrixOf(type));
  if (matrices.some(({ operand }, index) => operand !== ROLES[index])) {
    verifier.failPlain('operands must be in the order AOp, BOp, COp', {
      code: 'type-constraint',
      hint: `They are ${matrices.map(({ operand }) => operand).join(', ')}.`,
    });
  }
  const [a, b, c] = matrices.map(({ shape }) => shape);
  if (a[1] !== b[0] || a[0] !== c[0] || b[1] !== c[1]) {
    verifier.failPlain('operand shapes do not satisfy matmul constraints', {
      code: 'type-constraint',
      hint: `A, B and C must be MxK, KxN and MxN, but are ${a.join('x')}, ${b.join('x')} and ${c.join('x')}.`,
    });
  }
}
