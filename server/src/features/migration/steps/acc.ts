/** OpenACC: device types, the mode of a loop, and the smaller changes. */
import { integerOf, stringOf } from '../../../ir/attribute-queries';
import { Operation } from '../../../ir/operation';
import { printAttribute, printName } from '../../../ir/print';
import { walk } from '../../../ir/walk';
import type { OpSite } from '../op-site';
import { left, type Outcome, rewrite, type Step } from '../step';
import { ACC_DATA_STEPS } from './acc-data';
import { ACC_RECIPE_STEPS } from './acc-recipes';
import {
  atEachBoundary,
  changeClauses,
  changeEntries,
  type EntryChanges,
  groupsOf,
  type Operand,
  regroup,
} from './operand-groups';

const NONE = '#acc.device_type<none>';
const ANY_DEVICE = `[${NONE}]`;

/** Unit attributes that became lists of device types. */
const FLAGS: Readonly<Record<string, string>> = {
  asyncAttr: 'asyncOnly',
  waitAttr: 'waitOnly',
  async: 'async',
  wait: 'waitOnly',
  seq: 'seq',
  independent: 'independent',
  auto_: 'auto_',
  hasGang: 'gang',
  hasWorker: 'worker',
  hasVector: 'vector',
};

const FLAG_OPERANDS: Readonly<Record<string, string>> = {
  hasWorker: 'workerNum',
  hasVector: 'vectorLength',
  waitAttr: 'waitOperands',
  asyncAttr: 'async',
};
const LOOP = /^(scf\.(for|forall|parallel|while)|affine\.(for|parallel)|fir\.(do_loop|iterate_while)|acc\.loop)$/;

export const ACC_STEPS: readonly Step[] = [
  rewrite(14, 'acc.parallel acc.data', (site) =>
    Object.entries({ defaultAttr: 'defaultvalue', reductionOp: 'reduction_op' }).flatMap(([name, mnemonic]) => {
      const keyword = stringOf(site.op.attribute(name));
      return keyword ? site.setAttribute(name, `#acc<"${mnemonic} ${keyword.replace(/^def/, '')}">`) : [];
    }),
  ),
  ...ACC_DATA_STEPS,
  ...ACC_RECIPE_STEPS,
  rewrite(19, 'acc.parallel acc.serial acc.kernels acc.data acc.update acc.loop acc.init acc.shutdown', addDeviceTypes),
  rewrite(19, 'acc.declare_enter', (site) => {
    const results = site.isGeneric ? site.match(/\(\s*\)\s*$/) : undefined;
    return results && site.replace(results, '!acc.declare_token');
  }),
  rewrite(20, 'acc.atomic.read', (site) => {
    const types = site.isGeneric ? undefined : site.match(/:\s*/);
    return types && site.replace(types, `${types.groups[0]}${site.typeText(site.op.operands[0].type)}, `);
  }),
  ...atEachBoundary('acc.update', (site, to) =>
    to > 19 && site.next.op('acc.update')?.declares('asyncOnly') ? site.renameAttribute('async', 'asyncOnly') : [],
  ),
  ...atEachBoundary('acc.routine', (site) => {
    const name = stringOf(site.op.attribute('func_name'));
    return name && site.next.op('acc.routine')?.declares('bindIdName')
      ? site.setAttribute('func_name', `@${printName(name)}`)
      : [];
  }),
  rewrite(21, 'acc.loop', addLoopMode),
  rewrite(22, 'acc.loop', markUnstructured),
];

/** Before LLVM 19 a clause held for every device, which is now the device type `none`. */
function addDeviceTypes(site: OpSite): Outcome {
  const { op } = site;
  const { gangNum = [], gangDim = [], gangStatic = [], waitDevnum = [], ...groups } = groupsOf(site);
  if (groups.deviceTypeOperands?.length) return left('a device type is now an attribute, not a value');
  const typed = ({ name, type }: Operand): string => `${name} : ${type}`;
  const gang = Object.entries({ Num: gangNum, Dim: gangDim, Static: gangStatic }).flatMap(([kind, operands]) =>
    operands.map((operand) => ({ ...operand, kind })),
  );
  const waits = [...waitDevnum, ...(groups.waitOperands ?? [])];
  const changes: EntryChanges = {};
  for (const [flag, name] of Object.entries(FLAGS)) {
    const hasOperands = flag === 'hasGang' ? gang.length : groups[FLAG_OPERANDS[flag]]?.length;
    // On other ops these two were a user's own attributes.
    if (/^(async|wait)$/.test(flag) && op.name !== 'acc.update') continue;
    if (site.entry(flag) && op.attribute(flag)?.kind === 'unit')
      changes[flag] = hasOperands ? '' : `${name} = ${ANY_DEVICE}`;
  }
  const collapse = integerOf(op.attribute('collapse'));
  if (collapse !== undefined) changes.collapse = `collapse = [${collapse}], collapseDeviceType = ${ANY_DEVICE}`;
  if (!site.isGeneric) {
    const braced = (keyword: string, items: string[]): string => `${keyword}({${items.join(', ')}})`;
    const clauses = {
      num_gangs: braced('num_gangs', groups.numGangs?.map(typed) ?? []),
      tile: braced('tile', groups.tileOperands?.map(typed) ?? []),
      gang: braced(
        'gang',
        gang.map((operand) => `${operand.kind.toLowerCase()}=${typed(operand)}`),
      ),
      wait: braced(
        'wait',
        waits.map((operand, index) => (index < waitDevnum.length ? 'devnum: ' : '') + typed(operand)),
      ),
      wait_devnum: '',
    };
    return [...changeClauses(site, clauses), ...changeEntries(site, changes)];
  }
  const next = site.next.op(op.name);
  const add = (name: string, value: string): void => {
    if (next?.declares(name)) changes[name] = `${name} = ${value}`;
  };
  const all = { ...groups, waitOperands: waits, gangOperands: gang };
  for (const [name, { length }] of Object.entries(all)) {
    if (length === 0) continue;
    const stem = name.replace(/^async(Operand)?$/, 'asyncOperands').replace('workerNum', 'workerNumOperands');
    add(`${op.name === 'acc.loop' ? stem.replace('vectorLength', 'vectorOperands') : stem}DeviceType`, ANY_DEVICE);
    add(`${stem}Segments`, `array<i32: ${length}>`);
  }
  if (waits.length > 0) add('hasWaitDevnum', `[${waitDevnum.length > 0}]`);
  if (gang.length > 0)
    add('gangOperandsArgType', `[${gang.map(({ kind }) => `#acc.gang_arg_type<${kind}>`).join(', ')}]`);
  return regroup(site, 19, all, changes);
}

/** OpenACC's default, which depends on the construct around the loop, must now be written. */
function addLoopMode(site: OpSite): Outcome {
  const { op } = site;
  const written = (name: string): string => {
    const value = op.attribute(name);
    return value ? printAttribute(value) : '';
  };
  if (['seq', 'independent', 'auto_'].some((name) => written(name).includes(NONE))) return undefined;
  let around = op.parent;
  while (around && !/^acc\.(parallel|serial|kernels)$/.test(around.name)) around = around.parent;
  const hasLevel = op.attributes.some(({ name }) => /^(gang|worker|vector)/.test(name));
  const serial = hasLevel ? 'auto_' : 'seq';
  const mode = around?.name === 'acc.kernels' ? 'auto_' : around?.name === 'acc.serial' ? serial : 'independent';
  const others = written(mode).slice(1, -1);
  return changeEntries(site, { [mode]: `${mode} = [${others ? `${others}, ` : ''}${NONE}]` });
}

/** A loop without bounds must hold a loop op, or say that it has none. */
function markUnstructured(site: OpSite): Outcome {
  const { op } = site;
  if (op.operandGroup('lowerbound').length > 0 || site.entry('unstructured')) return undefined;
  let holdsLoop = false;
  walk(op.regions[0], (inner) => {
    holdsLoop ||=
      inner instanceof Operation && (LOOP.test(inner.name) || (!inner.definition && inner.regions.length > 0));
  });
  return holdsLoop ? undefined : changeEntries(site, { unstructured: 'unstructured' });
}
