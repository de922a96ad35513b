/** LLVM 17 made each data clause of OpenACC an op of its own, and LLVM 20 gave those ops the variable's type. */
import { integerOf } from '../../../ir/attribute-queries';
import { printType } from '../../../ir/print';
import { isDialectType } from '../../../ir/type-queries';
import type { Edit } from '../../fixes/fix';
import type { OpSite } from '../op-site';
import { left, type Outcome, rewrite, type Step } from '../step';
import { makeRecipes } from './acc-recipes';
import {
  bracketed,
  changeClauses,
  clausesOf,
  type EntryChanges,
  groupsOf,
  listed,
  type Operand,
  regroup,
  resizeGroups,
} from './operand-groups';

/** By operand group in lower case: the clause's keyword, the op before the construct, and any op after it. */
type DataClauses = Readonly<Record<string, readonly [keyword: string, entry: string, exit?: string]>>;

const STRUCTURED: DataClauses = {
  copy: ['copy', 'copyin', 'copyout'],
  copyin: ['copyin', 'copyin', 'delete'],
  copyinreadonly: ['copyin_readonly', 'copyin', 'delete'],
  copyout: ['copyout', 'create', 'copyout'],
  copyoutzero: ['copyout_zero', 'create', 'copyout'],
  create: ['create', 'create', 'delete'],
  createzero: ['create_zero', 'create', 'delete'],
  nocreate: ['no_create', 'nocreate'],
  present: ['present', 'present'],
  deviceptr: ['deviceptr', 'deviceptr'],
  attach: ['attach', 'attach', 'detach'],
};

const UNSTRUCTURED: DataClauses = {
  copyin: ['copyin', 'copyin'],
  create: ['create', 'create'],
  createzero: ['create_zero', 'create'],
  attach: ['attach', 'attach'],
  copyout: ['copyout', 'getdeviceptr', 'copyout'],
  delete: ['delete', 'getdeviceptr', 'delete'],
  detach: ['detach', 'getdeviceptr', 'detach'],
  host: ['host', 'getdeviceptr', 'update_host'],
  device: ['device', 'update_device'],
};

/** The bits of a loop's `exec_mapping`, lowest first. */
const LEVELS = ['hasVector', 'hasWorker', 'hasGang'];

const DATA_OPS = `private firstprivate reduction deviceptr present copyin create nocreate attach getdeviceptr
  update_device use_device declare_device_resident declare_link cache copyout update_host`.replace(/\w+/g, 'acc.$&');

export const ACC_DATA_STEPS: readonly Step[] = [
  rewrite(17, 'acc.parallel acc.loop acc.data acc.enter_data acc.exit_data acc.update', splitDataClauses),
  rewrite(19, DATA_OPS, keepPointee),
  rewrite(20, DATA_OPS, addVariableType),
];

function splitDataClauses(site: OpSite): Outcome {
  const { op } = site;
  const isStructured = op.regions.length > 0;
  const groups = groupsOf(site);
  if (groups.reductionOperands?.length) return left('a reduction now needs a recipe with its start value and combiner');
  const [before, after, data]: [string[], string[], Operand[]] = [[], [], []];
  const clauses: Record<string, string> = {};
  for (const [group, operands] of Object.entries(groups)) {
    const found = (isStructured ? STRUCTURED : UNSTRUCTURED)[group.replace(/Operands$/, '').toLowerCase()];
    if (!found) continue;
    if (op.operandGroup(group).some(({ type }) => type.kind !== 'memref' && !isDialectType(type, 'llvm.ptr')))
      return left('a data clause now takes only memrefs and pointers');
    const [keyword, entry, exit] = found;
    const clause = /^(host|device)$/.test(keyword) ? `update_${keyword}` : keyword;
    const attributes = (mnemonic: string): string => {
      const isImplied = clause.replace('no_', 'no') === mnemonic;
      const entries = isImplied ? [] : [`dataClause = #acc<data_clause acc_${clause}>`];
      if (!isStructured) entries.push('structured = false');
      return entries.length > 0 ? ` {${entries.join(', ')}}` : '';
    };
    for (const { name, type } of operands) {
      const device = site.fresh(`${name}_device`);
      const host = `varPtr(${name} : ${type})`;
      const target = exit === 'copyout' || exit === 'update_host' ? ` to ${host}` : '';
      before.push(`${device} = acc.${entry} ${host} -> ${type}${attributes(entry)}`);
      if (exit) after.push(`acc.${exit} accPtr(${device} : ${type})${target}${attributes(exit)}`);
      data.push({ name: device, type });
    }
    clauses[keyword] = '';
    delete groups[group];
  }
  const recipes = makeRecipes(site);
  if ('left' in recipes) return recipes;
  const added = [...recipes.edits, site.before(...before), site.after(...after)].filter(({ text }) => text);
  if (site.isGeneric) {
    const changes = { ...recipes.entries, ...loopLevels(site) };
    const edits = regroup(site, 17, { ...groups, dataClauseOperands: data }, changes);
    return 'left' in edits ? edits : [...added, ...edits];
  }
  const first = clausesOf(site).find(({ keyword }) => keyword in clauses);
  if (first && data.length > 0) clauses[first.keyword] = `dataOperands(${listed(data)})`;
  for (const keyword of ['wait', 'tile']) {
    const operands = groups[`${keyword}Operands`];
    if (operands) clauses[keyword] = operands.length > 0 ? `${keyword}(${listed(operands)})` : '';
  }
  if (op.name === 'acc.loop') {
    const values = ['Num', 'Static'].flatMap((kind) =>
      groups[`gang${kind}`].map(({ name, type }) => `${kind.toLowerCase()}=${name} : ${type}`),
    );
    clauses.gang = values.length > 0 ? `gang(${values.join(', ')})` : 'gang';
  }
  const header = changeClauses(site, { ...clauses, ...recipes.clauses, reduction: '' });
  return [...header, ...moveResultTypes(site), ...added];
}

function loopLevels(site: OpSite): EntryChanges {
  const bits = integerOf(site.op.attribute('exec_mapping')) ?? 0;
  return { exec_mapping: LEVELS.filter((_, bit) => bits & (1 << bit)).join(', ') };
}

/** A loop's result types went from before its region to after it. */
function moveResultTypes(site: OpSite): Edit[] {
  const { op, tokens } = site;
  const arrow = tokens.findIndex(({ text }) => text === '->');
  if (op.results.length === 0 || arrow < 0) return [];
  const [region] = op.regions;
  const end = tokens[arrow + 1].text === '(' ? bracketed(site, arrow + 1).end : region.start - 1;
  const types = op.results.map(({ type }) => site.typeText(type)).join(', ');
  return [
    site.replace({ start: tokens[arrow].start - 1, end }, ''),
    site.replace({ start: region.end, end: region.end }, ` (${types})`),
  ];
}

/** Pointers lose their element type one boundary before `varType` comes, so an attribute keeps it meanwhile. */
function keepPointee(site: OpSite): Outcome {
  const type = site.op.optionalOperand('varPtr')?.type;
  const pointee = type && /^!llvm\.ptr<(\D.*?)(?:, \d+)?>$/.exec(printType(type))?.[1];
  if (!pointee || site.entry('varType')) return undefined;
  const entry = `varType = ${pointee.replace(/^(?=ptr|struct|array|func)/, '!llvm.')}`;
  return site.addAttributes(entry, site.isGeneric ? undefined : site.end);
}

/** The custom form implies a memref's element type. */
function addVariableType(site: OpSite): Outcome {
  const type = site.op.optionalOperand('varPtr')?.type;
  const kept = site.entry('varType')?.value;
  if (!type || (kept && site.isGeneric)) return undefined;
  const clause = clausesOf(site).find(({ keyword }) => keyword === 'varPtr');
  if (kept && clause) {
    const end = { start: clause.end, end: clause.end };
    return [site.replace(end, ` varType(${site.text(kept)})`), ...site.removeAttributes('varType')];
  }
  if (isDialectType(type, 'llvm.ptr')) return left("'varType' must now say what the pointer points to");
  if (type.kind !== 'memref' || !site.isGeneric) return undefined;
  return resizeGroups(site, 20, { varType: `varType = ${printType(type.element)}` });
}
