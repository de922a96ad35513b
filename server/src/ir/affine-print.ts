/** Affine expressions, maps and sets as `mlir-opt` prints them, without the `affine_map<>` around them. */
import type { AffineExpression, AffineMap, IntegerSet } from './affine';
import { constantOf, splitConstant } from './affine-expressions';

export const printAffineMap = (map: AffineMap): string =>
  `${printInputs(map)} -> (${map.results.map(printAffineExpression).join(', ')})`;

export function printIntegerSet(set: IntegerSet): string {
  const constraints = set.constraints.map(
    ({ expression, isEquality }) => `${printAffineExpression(expression)} ${isEquality ? '==' : '>='} 0`,
  );
  return `${printInputs(set)} : (${constraints.join(', ')})`;
}

export function printAffineExpression(expression: AffineExpression): string {
  if (expression.kind === 'constant') return String(expression.value);
  if (expression.kind !== 'binary') return `${expression.kind[0]}${expression.position}`;
  const { operator, left, right } = expression;
  if (operator === '+') return `${printAffineExpression(left)} ${printAddend(right)}`;
  if (operator === '*' && constantOf(right) === -1) return `-${printOperand(left)}`;
  return `${printOperand(left)} ${operator} ${printOperand(right)}`;
}

const printOperand = (expression: AffineExpression): string =>
  expression.kind === 'binary' ? `(${printAffineExpression(expression)})` : printAffineExpression(expression);

/** A term with its sign: adding a negative one is printed as a subtraction. */
function printAddend(term: AffineExpression): string {
  if (term.kind === 'constant' && term.value < 0) return `- ${-term.value}`;
  const scaled = splitConstant(term, '*');
  if (!scaled || scaled.constant >= 0) return `+ ${printAffineExpression(term)}`;
  const { rest, constant } = scaled;
  if (constant < -1) return `- ${printOperand(rest)} * ${-constant}`;
  return `- ${rest.kind === 'binary' && rest.operator === '+' ? printOperand(rest) : printAffineExpression(rest)}`;
}

function printInputs({ dimensions, symbols }: AffineMap | IntegerSet): string {
  const names = (letter: string, length: number): string =>
    Array.from({ length }, (_, index) => letter + index).join(', ');
  return `(${names('d', dimensions)})${symbols > 0 ? `[${names('s', symbols)}]` : ''}`;
}
