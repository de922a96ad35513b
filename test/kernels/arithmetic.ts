/** The reference interpreter's ops without effects. Integers are kept signed, but an `i1` is 0 or 1. */

/** Stands for a float: equal where it is made from the same. */
export const madeUp = (parts) =>
  [...`${parts}`].reduce((sum, c) => (sum * 16777 + c.charCodeAt(0)) % 137438953447, 7) + 0.5;

export function affine(expression, map, operands) {
  if (expression.kind === 'constant') return expression.value;
  if (expression.kind !== 'binary')
    return operands[expression.position + (expression.kind === 'symbol' ? map.dimensions : 0)];
  const [a, b] = [expression.left, expression.right].map((side) => affine(side, map, operands));
  return {
    '+': a + b,
    '*': a * b,
    mod: a - b * Math.floor(a / b),
    floordiv: Math.floor(a / b),
    ceildiv: Math.ceil(a / b),
  }[expression.operator];
}

const INTEGER = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  rem: (a, b) => a % b,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  shl: (a, b) => a << b,
  shr: (a, b) => a >> b,
  min: (a, b) => [a, b][Number(b < a)],
  max: (a, b) => [a, b][Number(b > a)],
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
};

export function compute(op, operands, thread) {
  const type = op.results[0]?.type;
  const integer = (name, isUnsigned) => {
    const numbers = operands.map((each) =>
      isUnsigned ? BigInt.asUintN(op.operands[0].type.width ?? 64, BigInt(each)) : BigInt(each),
    );
    const result = BigInt(name ? INTEGER[name](...numbers) : numbers[0]);
    return [Number(type.width === 1 ? result & 1n : BigInt.asIntN(type.width ?? 64, result))];
  };
  const shaped = (value) => (type.shape ? Array.from({ length: type.shape[0] }, (_, lane) => value + lane) : value);
  if (op.name.endsWith('.constant')) return [shaped(Number(op.attribute('value').value ?? 0))];
  if (op.name === 'arith.select') return [operands[0] ? operands[1] : operands[2]];
  if (op.name === 'arith.cmpi') {
    const predicate = op.enumKeyword('predicate');
    return integer(predicate.slice(-2), predicate[0] === 'u');
  }
  if (/^arith.(index_cast|ext[su]i|trunci)/.test(op.name)) return integer(undefined, op.name.endsWith('ui'));
  const [, name, sign] =
    /^(?:arith|index)\.(add|sub|mul|div|rem|and|x?or|shl|shr|min|max)([su]?)i?$/.exec(op.name) ?? [];
  if (name) return integer(name, sign === 'u');
  if (op.name === 'arith.cmpf') return [Number(operands[0] < operands[1])];
  if (/^gpu.(shuffle|subgroup_reduce)|mfma/.test(op.name)) return [shaped(madeUp([operands, thread])), 1];
  if (/^arith.\w+f$|^arith.[su]itofp|^math\.|^vector.(reduction|broadcast)/.test(op.name))
    return [shaped(madeUp([op.name, operands]))];
  if (/setprio|^gpu.(wait|memcpy)/.test(op.name)) return [];
  throw new Error(`the interpreter does not know ${op.name}`);
}
