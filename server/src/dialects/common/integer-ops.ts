/** The integer ops of arith, index, std and llvm, which are the same operators under other names. */
import type { ControlInterfaces } from '../../interfaces/control';
import { widthOf, wrap } from '../../interfaces/evaluate';
import type { Comparison, Operator, Term } from '../../interfaces/term';
import type { Operation } from '../../ir/operation';
import { DYNAMIC, type Type } from '../../ir/types';
import type { DialectBuilder } from '../builder';

/** The names that an operator has besides its own. */
// biome-ignore format: a line for each family reads better
const NAMES: Readonly<Record<Exclude<Operator, Comparison | 'mod'>, string>> = {
  add: 'addi', sub: 'subi', mul: 'muli',
  divs: 'divsi sdiv divi_signed', divu: 'divui udiv divi_unsigned',
  rems: 'remsi srem remi_signed', remu: 'remui urem remi_unsigned',
  floordivs: 'floordivsi floordivi_signed', ceildivs: 'ceildivsi ceildivi_signed', ceildivu: 'ceildivui',
  and: 'andi', or: 'ori', xor: 'xori',
  shl: 'shli shift_left', shrs: 'shrsi ashr shift_right_signed', shru: 'shrui lshr shift_right_unsigned',
  mins: 'minsi intr.smin', minu: 'minui intr.umin', maxs: 'maxsi intr.smax', maxu: 'maxui intr.umax',
  casts: 'index_cast extsi sexti sext trunci trunc freeze', castu: 'index_castui extui zexti zext',
  select: '',
};
const COMPARISONS: readonly Comparison[] = ['eq', 'ne', 'slt', 'sle', 'sgt', 'sge', 'ult', 'ule', 'ugt', 'uge'];

/** Those of llvm that compute from their operands alone. In other dialects the `Elementwise` trait says so. */
const LLVM_FUNCTIONS =
  'load getelementptr bitcast addrspacecast ptrtoint inttoptr extractelement insertelement insertvalue ' +
  'fadd fsub fmul fdiv frem fneg fcmp fpext fptrunc fptosi fptoui sitofp uitofp';

export function registerIntegerOps(dialect: DialectBuilder, prefix: string): void {
  const named = (names: string): string[] => names.split(' ').map((name) => `${prefix}.${name}`);
  for (const [operator, names] of Object.entries(NAMES) as [Operator, string][]) {
    dialect.op(named(`${operator} ${names}`), {
      varies: 'with-operands',
      integer: (op) => application(operator, op, widthOf(op.results[0].type)),
      element: (op) => application(operator, op, operator === 'select' ? 64 : elementWidthOf(op.results[0])),
    });
  }
  dialect.op(named('cmpi cmp icmp'), { varies: 'with-operands', integer: comparison, element: comparison });
  dialect.op(named('constant bool.constant mlir.constant'), {
    varies: 'never',
    integer: literal,
    element: literalElement,
  });
  if (prefix !== 'llvm') return;
  dialect.op(named(LLVM_FUNCTIONS), { varies: 'with-operands' });
  dialect.op(named('mlir.addressof mlir.undef mlir.poison mlir.zero mlir.null'), { varies: 'never' });
  dialect.op('llvm.extractvalue', { varies: 'at-most-with-operands' });
  dialect.op(named('inline_asm call_intrinsic'), { maySynchronize: true });
  dialect.op('llvm.unreachable', { aborts: true });
}

export function application(operator: Operator, { operands }: Operation, width: number | undefined): Term | undefined {
  const arity = operator === 'select' ? 3 : operator === 'casts' || operator === 'castu' ? 1 : 2;
  return width && operands.length === arity ? { operator, operands, width } : undefined;
}

function comparison(op: Operation): Term | undefined {
  const predicate = op.enumKeyword('predicate') ?? op.enumKeyword('pred');
  const operator = COMPARISONS.find((each) => each === predicate);
  return operator && application(operator, op, op.operands[0] && elementWidthOf(op.operands[0]));
}

const elementWidthOf = ({ type }: { readonly type: Type }): number | undefined =>
  widthOf(type.kind === 'vector' ? type.element : type);

function literalElement(op: Operation, position: readonly number[]): Term | undefined {
  const [value, { type }, width] = [op.attribute('value'), op.results[0], elementWidthOf(op.results[0])];
  if (value?.kind !== 'elements' || type.kind !== 'vector' || !value.values || !width) return undefined;
  const place = type.shape.reduce((sum, size, dimension) => sum * size + position[dimension], 0);
  const number = value.values[value.values.length === 1 ? 0 : place];
  return Number.isSafeInteger(number) ? wrap(BigInt(number), width) : undefined;
}

/** An `llvm.mlir.constant` may spell its number in another type than its result's. */
export function literal(op: Operation): Term | undefined {
  const [value, width] = [op.attribute('value'), widthOf(op.results[0].type)];
  return value?.kind === 'integer-attr' && width ? wrap(value.value, width) : undefined;
}

/** `memref.dim` and `tensor.dim`. */
export const DIMENSION: ControlInterfaces = {
  varies: 'at-most-with-operands',
  integer({ operands }, _, constantAt) {
    const type = operands.length === 2 ? operands[0].type : undefined;
    const size = type && 'shape' in type ? type.shape?.[Number(constantAt(operands[1]))] : undefined;
    return size === undefined || size === DYNAMIC ? undefined : BigInt(size);
  },
};

/** Only the cast that lowering `index` leaves behind has a known value. */
export const LOWERING_CAST: ControlInterfaces = {
  varies: 'at-most-with-operands',
  integer: (op) =>
    op.results.length === 1 && [...op.operands, ...op.results].some(({ type }) => type.kind === 'index')
      ? application('casts', op, widthOf(op.results[0].type))
      : undefined,
};
