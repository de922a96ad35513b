/** The bodies that MLIR builds for ops whose text has none. Only their types matter here. */
import { findAttribute, keywordOf } from '../../ir/attribute-queries';
import type { NamedAttribute } from '../../ir/attributes';
import { quoteType } from '../../ir/print';
import { differ, isInteger } from '../../ir/type-queries';
import { F64, I32, type Type } from '../../ir/types';
import type { ImpliedOp } from '../../semantics/verifier';

/** Gives the type that is yielded. */
export type Body = (builder: BodyBuilder, inputs: readonly Type[], init: Type) => Type;

/** Those that only LLVM main has. */
export const NEWER_UNARY = 'sin cos tan acos acosh asin asinh atan atanh log10 log1p log2'.split(' ');
const UNARY = 'exp log abs ceil floor negf reciprocal round sqrt rsqrt square tanh erf'.split(' ');

/** The op for floats, and the one for integers. */
const BINARY: Readonly<Record<string, readonly [string, string]>> = {
  add: ['arith.addf', 'arith.addi'],
  sub: ['arith.subf', 'arith.subi'],
  mul: ['arith.mulf', 'arith.muli'],
  div: ['arith.divf', 'arith.divsi'],
  div_unsigned: ['arith.divf', 'arith.divui'],
  max_signed: ['arith.maximumf', 'arith.maxsi'],
  min_signed: ['arith.minimumf', 'arith.minsi'],
  max_unsigned: ['arith.maximumf', 'arith.maxui'],
  min_unsigned: ['arith.minimumf', 'arith.minui'],
  powf: ['math.powf', 'math.powf'],
};

export const arityOf = (name: string): number =>
  UNARY.includes(name) || NEWER_UNARY.includes(name) ? 1 : name in BINARY ? 2 : 3;

export class BodyBuilder {
  readonly ops: ImpliedOp[] = [];
  /** Why MLIR's parser cannot build the body. */
  refusal: string | undefined = undefined;
  /** The same, for what releases before LLVM 22 build. */
  newerRefusal: string | undefined = undefined;

  constructor(private readonly attributes: readonly NamedAttribute[]) {}

  keyword(attribute: string): string | undefined {
    return keywordOf(findAttribute(this.attributes, attribute));
  }

  apply(name: string, operands: readonly Type[]): Type {
    if (name in BINARY) return this.binary(name, operands[0], operands[1]);
    if (name === 'select') return this.add('arith.select', operands, operands[1]);
    if (operands[0].kind !== 'float') this.refusal ??= 'unsupported non numeric type';
    return operands[0];
  }

  binary(name: string, left: Type, right: Type): Type {
    const { kind } = left;
    const areBooleans = isInteger(left, 1) && isInteger(right, 1);
    if (kind !== right.kind || !['float', 'integer', 'complex'].includes(kind)) {
      this.refusal ??= `Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger, got ${quoteType(left)} and ${quoteType(right)}`;
    } else if (areBooleans && (name === 'sub' || name === 'div')) {
      this.refusal ??= `unsupported operation: ${name} with bools`;
    } else if (name.endsWith('unsigned') && (areBooleans || kind !== 'integer')) {
      const message = `unsupported operation: unsigned ${name.slice(0, 3)} not on uint`;
      if (name === 'div_unsigned') this.refusal ??= message;
      else this.newerRefusal ??= message;
    }
    const isComplex = kind === 'complex' && name.length === 3;
    return this.add(isComplex ? `complex.${name}` : BINARY[name][kind === 'float' ? 0 : 1], [left, right], left);
  }

  /** Where no op converts the one to the other, the value keeps its type. */
  convert(from: Type, to: Type, isUnsigned = this.keyword('cast') === 'cast_unsigned'): Type {
    if (!differ(from, to)) return to;
    const sign = isUnsigned ? 'u' : 's';
    if (to.kind === 'complex') {
      if (!['complex', 'float', 'integer'].includes(from.kind)) return from;
      if (from.kind === 'integer') this.convert(from, to.element, isUnsigned);
      return this.add('complex.create', [to.element, to.element], to);
    }
    if (from.kind === 'index' && to.kind === 'integer') return this.add('arith.index_cast', [from], to);
    if (from.kind === 'float' && to.kind === 'integer') return this.add(`arith.fpto${sign}i`, [from], to);
    if (from.kind === 'integer' && to.kind === 'float') return this.add(`arith.${sign}itofp`, [from], to);
    if (!('width' in from && 'width' in to) || from.width === to.width) return from;
    if (from.kind === 'float') return to;
    return this.add(from.width < to.width ? `arith.ext${sign}i` : 'arith.trunci', [from], to);
  }

  private add(name: string, operands: readonly Type[], result: Type): Type {
    this.ops.push({ name, operands, results: [result], attributes: [] });
    return result;
  }
}

export const unchanged: Body = (_, [input]) => input;

export const converted: Body = (builder, [input], init) => builder.convert(input, init);

export const applying =
  (name: string): Body =>
  (builder, inputs) =>
    builder.apply(name, inputs);

/** The function that the attribute `fun` names, on inputs converted to the init's type. */
export const chosenFunction =
  (fallback: string): Body =>
  (builder, inputs, init) => {
    const name = builder.keyword('fun') ?? fallback;
    const operands = inputs.map((input) => builder.convert(input, init));
    return arityOf(name) === inputs.length ? builder.apply(name, operands) : init;
  };

/** A quantized op has a zero point for each factor, after the factors. */
export const sumOfProducts: Body = (builder, inputs, init) => {
  const [left, right] = inputs.slice(0, 2).map((input, index) => {
    const [factor, zero] = [builder.convert(input, init), inputs[index + 2]];
    return zero ? builder.binary('sub', factor, builder.convert(zero, init)) : factor;
  });
  return builder.binary('add', init, builder.binary('mul', left, right));
};

export const pooled =
  (name: string): Body =>
  (builder, [image], init) =>
    builder.binary(name, init, builder.convert(image, init, name.endsWith('unsigned')));

export const randomNumber: Body = (builder, [least, most, seed], init) => {
  builder.binary('add', I32, seed);
  const scaled = builder.binary('mul', builder.binary('sub', most, least), F64);
  return builder.convert(builder.binary('add', scaled, least), init);
};
