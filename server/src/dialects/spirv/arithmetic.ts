/** Arithmetic on scalars, vectors and matrices, and conversions between numbers. */
import { printType, quoteType } from '../../ir/print';
import { differ, isInteger } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { Family } from './rules';
import { componentCount, componentType, known, match, partsOf, totalWidth } from './type-queries';

const EXTENDED = 'IAddCarry ISubBorrow SMulExtended UMulExtended';

/** A message, and whether it applies to the types of an op's operands and then its result. */
type TypeRule = readonly [message: string, isBroken: (...types: Type[]) => boolean];

const columns = (type: Type): number => partsOf('matrix', { type }).count;
const rows = (type: Type): number => componentCount(partsOf('matrix', { type }).column);
const componentsDiffer = (a: Type, b: Type): boolean => differ(componentType(a), componentType(b));
const isVector = (type: Type): boolean => known(type).kind === 'vector';
const isPointer = (type: Type): boolean => match('ptr', type) !== undefined;
const membersOf = (type: Type): readonly Type[] => partsOf('struct', { type }).members;

export function registerArithmetic({ op, rule }: Family): void {
  op('GL.FClamp GL.SClamp GL.UClamp GL.Fma', { parse: parseSameTypes });
  op(EXTENDED, { parse: parseExtended });

  const rulesBy =
    (report: 'fail' | 'failPlain') =>
    (names: string, ...rules: TypeRule[]): void =>
      rule(names, (verifier) => {
        const types = [...verifier.op.operands, ...verifier.op.results].map(({ type }) => type);
        for (const [message, isBroken] of rules) if (isBroken(...types)) verifier[report](message);
      });
  const [opRules, plainRules] = [rulesBy('fail'), rulesBy('failPlain')];

  opRules(
    EXTENDED,
    ['expected result struct type containing two members', (_a, _b, result) => membersOf(result).length !== 2],
    [
      'expected all operand types and struct member types are the same',
      (a, b, result) => [b, ...membersOf(result)].some((type) => differ(a, type)),
    ],
  );
  opRules(
    'Select',
    [
      'result expected to be of vector type when condition is of vector type',
      (mask, value) => isVector(mask) && !isVector(value),
    ],
    [
      'result should have the same number of elements as the condition when condition is of vector type',
      (mask, value) => isVector(mask) && componentCount(mask) !== componentCount(value),
    ],
  );
  opRules('GL.Distance GL.Length', [
    'failed to verify that result type must match operand element type',
    (first, ...rest) => differ(componentType(first), rest[rest.length - 1]),
  ]);
  opRules(
    'GL.Ldexp',
    ['operands must both be scalars or vectors', (x, exponent) => isVector(x) !== isVector(exponent)],
    ['operands must have the same number of elements', (x, exponent) => componentCount(x) !== componentCount(exponent)],
  );
  plainRules(
    'GL.FrexpStruct',
    ['result type must be a struct type with two memebers', (_, result) => membersOf(result).length !== 2],
    [
      'member zero of the resulting struct type must be the same type as the operand',
      (x, result) => differ(x, membersOf(result)[0]),
    ],
    [
      'member one of the resulting struct type must be a scalar or vector of 32 bit integer type',
      (_, result) => !isInteger(componentType(membersOf(result)[1]), 32),
    ],
    [
      'member one of the resulting struct type must have the same number of components as the operand type',
      (x, result) => componentCount(x) !== componentCount(membersOf(result)[1]),
    ],
  );
  opRules(
    'VectorTimesScalar',
    ['vector operand and result type mismatch', (vector, _, result) => differ(vector, result)],
    ['scalar operand and result element type match', componentsDiffer],
  );
  opRules('MatrixTimesScalar', [
    "input matrix components' type and scaling value must have the same type",
    componentsDiffer,
  ]);
  plainRules(
    'Transpose',
    ['input matrix rows count must be equal to output matrix columns count', (from, to) => rows(from) !== columns(to)],
    ['input matrix columns count must be equal to output matrix rows count', (from, to) => columns(from) !== rows(to)],
    ['input and output matrices must have the same component type', componentsDiffer],
  );
  opRules(
    'VectorTimesMatrix',
    [
      'number of components in vector must equal the number of components in each column in matrix',
      (vector, matrix) => componentCount(vector) !== rows(matrix),
    ],
    [
      'number of columns in matrix must equal the number of components in result',
      (_, matrix, result) => columns(matrix) !== componentCount(result),
    ],
    [
      'matrix must be a matrix with the same component type as the component type in result',
      (_, matrix, result) => componentsDiffer(matrix, result),
    ],
  );
  plainRules(
    'MatrixTimesMatrix',
    ["left matrix columns' count must be equal to the right matrix rows' count", (a, b) => columns(a) !== rows(b)],
    ["right and result matrices must have equal columns' count", (_, b, result) => columns(b) !== columns(result)],
    ["right and result matrices' component type must be the same", (_, b, result) => componentsDiffer(b, result)],
    ["left and result matrices' component type must be the same", (a, _, result) => componentsDiffer(a, result)],
    ["left and result matrices must have equal rows' count", (a, _, result) => rows(a) !== rows(result)],
  );
  plainRules(
    'Bitcast',
    ['result type must be different from operand type', (from, to) => from === to && from.exact],
    [
      'unhandled bit cast conversion from pointer type to non-pointer type',
      (from, to) => isPointer(from) && !isPointer(to),
    ],
    [
      'unhandled bit cast conversion from non-pointer type to pointer type',
      (from, to) => !isPointer(from) && isPointer(to),
    ],
  );
  rule('Bitcast', (verifier) => {
    const [from, to] = [verifier.op.operands[0], verifier.op.results[0]].map(({ type }) => totalWidth(type));
    if (from !== to) verifier.fail(`mismatch in result type bitwidth ${to} and operand type bitwidth ${from}`);
  });
  rule('FConvert SConvert UConvert', verifyWidthChange);
  rule('ShiftLeftLogical ShiftRightArithmetic ShiftRightLogical', (verifier) => {
    const [expected, written] = [verifier.op.operands[0].type, verifier.op.results[0].type];
    if (!differ(expected, written)) return;
    verifier.failPlain(
      `expected the same type for the first operand and result, but provided ${quoteType(expected)} and ${quoteType(written)}`,
      { types: { written, expected } },
    );
  });
  rule('MatrixTimesVector', verifyMatrixTimesVector);
  rule('KHR.CooperativeMatrixMulAdd', verifyMulAdd);
  rule('SDot SUDot UDot SDotAccSat SUDotAccSat UDotAccSat', verifyIntegerDot);
}

/** `%a, %b : type`, or `(%a, %b) : (types) -> type`. */
function parseSameTypes(parser: OpParser): void {
  const at = parser.start;
  const hasSignature = parser.is('(');
  const uses = parser.operandList(hasSignature ? '(' : undefined);
  parser.optionalAttributes();
  const type = parser.colonType();
  if (!hasSignature) {
    parser.addOperandsOfType(uses, type);
    parser.addResults([type]);
  } else if (type.kind === 'function') {
    parser.addOperands(uses, type.inputs, at);
    parser.addResults(type.results);
  } else parser.failCustom('expected function type', { at });
}

function parseExtended(parser: OpParser): void {
  parser.optionalAttributes();
  const uses = parser.operandList();
  const at = parser.start;
  const type = parser.colonType();
  const members = match('struct', type)?.members;
  if (members?.length !== 2) parser.failCustom('expected spirv.struct type with two members', { at });
  parser.addOperands(uses, [members[0], members[0]], at);
  parser.addResults([type]);
}

function verifyWidthChange(verifier: Verifier): void {
  const [from, to] = [verifier.op.operands[0], verifier.op.results[0]].map(({ type }) => componentType(type));
  if (totalWidth(from) !== totalWidth(to)) return;
  verifier.fail(
    `expected the different bit widths for operand type and result type, but provided ${quoteType(from)} and ${quoteType(to)}`,
  );
}

function verifyMatrixTimesVector(verifier: Verifier): void {
  const [matrix, vector] = verifier.op.operands.map(({ type }) => type);
  const [given, produced] = [vector, verifier.op.results[0].type].map(componentCount);
  if (columns(matrix) !== given)
    verifier.fail(`matrix columns (${columns(matrix)}) must match vector operand size (${given})`);
  if (rows(matrix) !== produced)
    verifier.fail(`result size (${produced}) must match the matrix rows (${rows(matrix)})`);
  if (componentsDiffer(matrix, verifier.op.results[0].type))
    verifier.fail('matrix and result element types must match');
}

function verifyMulAdd(verifier: Verifier): void {
  const matrices = verifier.op.operands.map((use) => partsOf('coopmatrix', use));
  for (const [index, use] of ['MatrixA', 'MatrixB', 'MatrixAcc'].entries()) {
    if (matrices[index].use !== use) verifier.fail(`operand #${index} must be of use '${use}'`);
  }
  const [a, b, c] = matrices;
  if (a.scope !== b.scope || b.scope !== c.scope) verifier.fail('matrix scope mismatch');
  const agreements = { M: a.rows === c.rows, N: b.columns === c.columns, K: a.columns === b.rows };
  for (const [dimension, agrees] of Object.entries(agreements)) {
    if (!agrees) verifier.fail(`matrix size mismatch on dimension '${dimension}'`);
  }
  if (verifier.op.attribute('matrix_operands') && matrices.some(({ elementType }) => !isInteger(known(elementType)))) {
    verifier.fail('Matrix Operands require all matrix element types to be Integer Types');
  }
}

function verifyIntegerDot(verifier: Verifier): void {
  const { op } = verifier;
  const factor = op.operands[0].type;
  const [needed, given] = [factor, op.results[0].type].map(totalWidth);
  if (isVector(factor)) {
    if (op.attribute('format'))
      verifier.fail(`with invalid format attribute for vector operands of type '${printType(factor)}'`);
  } else if (!op.attribute('format')) {
    verifier.fail('requires Packed Vector Format attribute for integer vector operands');
  } else if (needed !== 32) {
    verifier.fail(
      'with specified Packed Vector Format (PackedVectorFormat4x8Bit) requires integer vector operands to be 32-bits wide',
    );
  }
  if (needed <= given) return;
  verifier.fail(
    `result type has insufficient bit-width (${given} bits) for the specified vector operand type (${needed} bits)`,
  );
}
