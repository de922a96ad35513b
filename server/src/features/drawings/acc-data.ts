/** The variables of an OpenACC construct: which clause names each, which way it moves, and how large it is. */
import { COMPUTE_CONSTRUCTS, clausesOf, makerOf } from '../../dataflow/acc-variables';
import { constantOf } from '../../dataflow/constants';
import { UNWATCHED } from '../../dataflow/source';
import { byteSizeOf } from '../../dialects/common/sizes';
import { booleanOf, stringOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { DYNAMIC, type Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import { printable, shorten } from '../../text/printable';
import { columns, counted, inLargerUnit, type Paragraph } from '../prose';

export const ACC_CONSTRUCTS = [
  ...COMPUTE_CONSTRUCTS,
  ...['data', 'enter_data', 'exit_data', 'update', 'host_data'].map((name) => `acc.${name}`),
];

const DIRECTIONS: readonly (readonly [RegExp, string])[] = [
  [/^(?:copy|reduction)$/, 'in, out'],
  [/^(?:copyin|update_device|firstprivate)/, 'in'],
  [/^(?:copyout|update_host|update_self)/, 'out'],
];
const MOST_ROWS = 40;
const LONGEST_NAME = 40;

export function drawAccData(construct: Operation): Paragraph[] {
  const clauses = clausesOf(UNWATCHED, construct);
  if (clauses.length === 0) return [];
  const rows = clauses.slice(0, MOST_ROWS).map((op) => {
    const clause = (op.enumKeyword('dataClause') ?? op.name).slice('acc.'.length);
    return [
      printable(shorten(stringOf(op.attribute('name')) ?? op.operands[0].name, LONGEST_NAME)),
      booleanOf(op.attribute('implicit')) ? `${clause} (implicit)` : clause,
      DIRECTIONS.find(([names]) => names.test(clause))?.[1] ?? 'none',
      sizeOf(op),
    ];
  });
  const rest = clauses.length > MOST_ROWS ? [['…']] : [];
  return [columns([['Variable', 'Clause', 'Direction', 'Size'], ...rows, ...rest])];
}

function sizeOf(clause: Operation): string {
  const { shape, bytes } = layoutOf(clause.operands[0].type);
  const bounds = clause.operandGroup('bounds');
  const count = (bounds.length > 0 ? bounds.map(lengthOf) : shape).reduce((all, size) => all * size, 1);
  if (Number.isNaN(count)) return bytes ? `? × ${counted(bytes, 'byte')}` : '?';
  return bytes ? (inLargerUnit(count * bytes) ?? counted(count * bytes, 'byte')) : counted(count, 'element');
}

/** NaN stands for a size that only the running program knows. */
function layoutOf(type: Type): { shape: readonly number[]; bytes?: number } {
  if (type.kind === 'memref') {
    return {
      shape: (type.shape ?? [DYNAMIC]).map((size) => (size === DYNAMIC ? Number.NaN : size)),
      bytes: byteSizeOf(type.element),
    };
  }
  const [, sizes = '', element] =
    /^(?:!fir\.(?:ref|box|class|heap|ptr)<)+(?:!fir\.array<((?:[\d?]+x|\*:)+))?(.*)/.exec(printType(type)) ?? [];
  if (element === undefined) return { shape: [Number.NaN] };
  const [, complex, bits, kind] =
    /^(?:(complex<)?(?:b?f|u?i)(8|16|32|64|128)\b|!fir\.logical<(\d+))/.exec(element) ?? [];
  return {
    shape: sizes.split('x').filter(Boolean).map(Number),
    bytes: bits ? (Number(bits) / 8) * (complex ? 2 : 1) : Number(kind) || undefined,
  };
}

function lengthOf(section: Use): number {
  const bounds = makerOf(UNWATCHED.value(section));
  const [lower, upper, extent] = ['lowerbound', 'upperbound', 'extent'].map((name) => {
    const use = bounds && UNWATCHED.read(bounds).optionalOperand(name);
    return use && Number(constantOf(use)?.value);
  });
  return upper === undefined ? (extent ?? Number.NaN) : Math.max(0, upper - (lower ?? 0) + 1);
}
