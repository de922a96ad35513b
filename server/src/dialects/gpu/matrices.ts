/** `!gpu.mma_matrix` and the ops that load, multiply and store it. */
import { printType, quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { stridesAndOffset } from '../../ir/strides';
import { isInteger, isSignless } from '../../ir/type-queries';
import { type DialectType, dialectType, F16, F32, F64, type MemRefType, type Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import { parseDimensionList } from '../../syntax/builtin/types';
import type { Parser } from '../../syntax/parser';
import type { DialectBuilder } from '../builder';
import { spaceNumberOf } from './attributions';

export function registerMatrices(dialect: DialectBuilder): void {
  registerMatrixType(dialect.releases(13, 16), 'F16 or F32', isHalfOrSingle);
  registerMatrixType(dialect.releases(17, 21), 'SI8, UI8, I32, F16, or F32', isNarrowElement);
  registerMatrixType(
    dialect.releases(22),
    'SI8, UI8, I32, F16, F32, or F64',
    (type) => isNarrowElement(type) || type === F64,
  );
  registerTransfers(dialect.releases(13, 14), [verifyIdentityLayout, verifyNumberedSpace]);
  registerTransfers(dialect.releases(15, 15), [verifyContiguousRows, verifyNumberedSpace]);
  registerTransfers(dialect.releases(16), [verifyContiguousRows]);
  dialect.op('gpu.subgroup_mma_compute', { verify: verifyCompute });
}

function registerMatrixType(dialect: DialectBuilder, elements: string, isElement: (type: Type) => boolean): void {
  dialect.type('gpu.mma_matrix', {
    parse: parseMatrixType,
    verify: (type) => verifyMatrixType(type, elements, isElement),
  });
}

type Role = 'source' | 'destination';
type MemRefRule = (verifier: Verifier, type: MemRefType, role: Role) => void;

function registerTransfers(dialect: DialectBuilder, rules: readonly MemRefRule[]): void {
  const verifyMemRef = (verifier: Verifier, operand: string, role: Role): void => {
    const { type } = verifier.op.operand(operand);
    if (type.kind === 'memref') for (const rule of rules) rule(verifier, type, role);
  };
  dialect.op('gpu.subgroup_mma_load_matrix', { verify: (verifier) => verifyMemRef(verifier, 'srcMemref', 'source') });
  dialect.op('gpu.subgroup_mma_store_matrix', {
    verify: (verifier) => {
      verifyMemRef(verifier, 'dstMemref', 'destination');
      verifyStoredMatrix(verifier);
    },
  });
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

function verifyMatrixType(type: DialectType, elements: string, isElement: (type: Type) => boolean): string | undefined {
  const { shape, elementType, operand } = matrixOf(type);
  if (!ROLES.includes(operand)) return 'operand expected to be one of AOp, BOp or COp';
  if (shape.length !== 2) return 'MMAMatrixType must have exactly two dimensions';
  return isElement(elementType) || elementType.kind === 'unknown'
    ? undefined
    : `MMAMatrixType elements must be ${elements}`;
}

const isHalfOrSingle = (type: Type): boolean => type === F16 || type === F32;

const isNarrowElement = (type: Type): boolean =>
  isHalfOrSingle(type) || isInteger(type, 32) || (isInteger(type, 8) && !isSignless(type));

function verifyStoredMatrix(verifier: Verifier): void {
  const { op } = verifier;
  const { operand } = matrixOf(op.operand('src').type);
  if (operand !== 'COp') {
    verifier.failPlain("expected the operand matrix being stored to have 'COp' operand type", {
      code: 'type-constraint',
      hint: `It is an '${operand}' matrix.`,
    });
  }
}

function verifyIdentityLayout(verifier: Verifier, type: MemRefType, role: Role): void {
  if (!type.layout?.exact) return;
  verifier.failPlain(`expected identity layout map for ${role} memref`, {
    code: 'type-constraint',
    hint: `Its type is ${quoteType(type)}.`,
  });
}

const MATRIX_SPACES = [0, 1, 3];
const SPACE_MESSAGES = {
  source: 'source memorySpace kGenericMemorySpace, kSharedMemorySpace or kGlobalMemorySpace only allowed',
  destination: 'destination memorySpace of kGenericMemorySpace, kGlobalMemorySpace or kSharedMemorySpace only allowed',
};

function verifyNumberedSpace(verifier: Verifier, type: MemRefType, role: Role): void {
  const space = spaceNumberOf(type);
  if (space === undefined || MATRIX_SPACES.includes(space)) return;
  verifier.failPlain(SPACE_MESSAGES[role], {
    code: 'type-constraint',
    hint: `Those are 0, 1 and 3, and this memref is in ${space}.`,
  });
}

function verifyContiguousRows(verifier: Verifier, type: MemRefType, role: Role): void {
  if (!type.layout?.exact) return;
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
