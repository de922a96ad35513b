/** The enums that OpenMP's clauses spell as bare keywords. */
import { type Attribute, dialectAttribute } from '../../ir/attributes';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';

const CASES = {
  bindkind: 'parallel teams thread',
  cancellationconstructtype: 'parallel loop sections taskgroup',
  clause_task_depend: 'taskdependin taskdependout taskdependinout taskdependmutexinoutset taskdependinoutset',
  grainsizetype: 'strict',
  memoryorderkind: 'seq_cst acq_rel acquire release relaxed',
  numtaskstype: 'strict',
  order_mod: 'reproducible unconstrained',
  orderkind: 'concurrent',
  procbindkind: 'primary master close spread',
  reduction_modifier: 'defaultmod inscan task',
  sched_mod: 'none monotonic nonmonotonic simd',
  schedulekind: 'static dynamic guided auto runtime distribute',
  variable_capture_kind: 'This ByRef ByCopy VLAType',
};

export type EnumName = keyof typeof CASES;

/** Verifiers read these, so they keep their values. */
export function registerKeywords(dialect: DialectBuilder): void {
  for (const name of [...Object.keys(CASES), 'clause_map_flags', 'data_sharing_type'])
    dialect.attribute(`omp.${name}`, {});
}

export const enumAttribute = (name: string, value: string): Attribute =>
  dialectAttribute(`omp.${name}`, { value }, `#omp<${name} ${value}>`);

export const enumCase = (name: EnumName, keyword: string): Attribute | undefined =>
  CASES[name].split(' ').includes(keyword) ? enumAttribute(name, keyword) : undefined;

export function parseEnum(
  parser: OpParser,
  name: EnumName,
  message = (keyword: string): string => `invalid clause value: '${keyword}'`,
): Attribute {
  const at = parser.start;
  const keyword = parser.keyword();
  const hint = `Write one of: ${CASES[name].replaceAll(' ', ', ')}.`;
  return enumCase(name, keyword) ?? parser.failCustom(message(keyword), { at, hint });
}

export function parseSymbol(parser: OpParser): Attribute {
  const at = parser.start;
  const symbol = parser.attribute();
  return symbol.kind === 'symbol-ref' ? symbol : parser.failCustom('invalid kind of attribute specified', { at });
}
