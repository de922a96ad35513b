/** OpenACC data that goes to the device and does not come back. */
import { computeConstructAround } from '../dataflow/acc-variables';
import { bufferBehind, namesOf, usesOfBuffer, viewOf } from '../dataflow/buffers';
import { meaningOf } from '../interfaces/meaning';
import { booleanOf } from '../ir/attribute-queries';
import type { Operation } from '../ir/operation';
import { isOfDialect } from '../ir/type-queries';
import type { Use, Value } from '../ir/value';
import type { Reader } from '../semantics/inspector';
import { checkLifetime } from './acc/lifetimes';
import { COPIES_TO_HOST } from './acc/queues';
import { hazard } from './hazard';

const COPIED_OUT = ['acc_copy', 'acc_copyout', 'acc_copyout_zero'];
/** The data of these directives may be copied out anywhere, even in another function. */
const UNSTRUCTURED = /^acc\.(?:declare(?:_enter|_exit)?|enter_data|exit_data)$/;
/** A result of one of these kinds or types is no address. */
const PLAIN_DATA = ['integer', 'index', 'float', 'complex', 'vector', 'fir.logical', 'fir.char', 'hlfir.expr'];
/** The most uses that one check reads. */
const MOST_USES = 1000;

const example = (ending: string): string => `func.func @reset(%total: memref<f32>, %zero: f32) {
  %device = acc.create varPtr(%total : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_copyout>}
  acc.serial dataOperands(%device : memref<f32>) {
    memref.store %zero, %device[] : memref<f32>
    acc.yield
  }
${ending}  return
}`;

export const accUnpairedData = hazard('acc-unpaired-data', {
  summary: 'OpenACC data is never copied back, or never leaves the device.',
  explanation:
    'A structured `copy` or `copyout` is two ops: `acc.copyin` or `acc.create` before the construct, and `acc.copyout` after it. ' +
    'Without the second, the host never sees what the device wrote. Add it, or change the clause to `copyin` or `create`. ' +
    'Also reported are a host read of what a compute construct wrote, with no `copyout` or `update` in between, and an ' +
    '`enter data` whose variable is freed or goes out of scope with no `exit data`. ' +
    'A variable that an unknown op uses, or that host code passes on, is not reported.',
  bad: example(''),
  good: example('  acc.copyout accPtr(%device : memref<f32>) to varPtr(%total : memref<f32>)\n'),
  ops: ['acc.copyin', 'acc.create', 'acc.present'],
  inspect(reader, site) {
    checkLifetime(reader, site);
    const { op } = reader;
    const clause = op.enumKeyword('dataClause') ?? '';
    if (!COPIED_OUT.includes(clause) || booleanOf(op.attribute('structured')) === false) return;
    const [device] = op.results;
    const [host] = op.operands;
    const budget = { uses: MOST_USES };
    if (mayBeCopiedOut(reader, device, budget)) return;
    const users = reader.users(device);
    const constructs = users.filter(({ name, regions }) => name.startsWith('acc.') && regions.length > 0);
    if (mayBeCopiedOutOtherwise(reader, host, constructs, budget)) return;
    const [construct] = constructs;
    const deletion = users.find(({ name }) => name === 'acc.delete');
    const remedy = deletion ? 'Replace the acc.delete with an acc.copyout' : 'Add an acc.copyout after the construct';
    site.warn(`${host.name} is in a ${clause.slice('acc_'.length)} clause but is never copied out`, {
      hint: `The host will not see what the device writes. ${remedy}.`,
      notes: [
        ...(construct ? [{ at: construct, message: 'this construct uses it' }] : []),
        ...(deletion ? [{ at: deletion, message: 'it is deleted here with no copy' }] : []),
      ],
    });
  },
});

interface Budget {
  uses: number;
}

function mayBeCopiedOut(reader: Reader, device: Value, budget: Budget): boolean {
  const aliases = new Set([device]);
  const settles = (use: Use): boolean => copiesOut(use) || escapes(use);
  for (const alias of aliases) {
    if (mayHaveUse(reader, alias, budget, settles)) return true;
    for (const user of reader.users(alias)) {
      // The result of any other data clause op is a mapping of its own.
      if ((user.name.startsWith('acc.') && user.name !== 'acc.getdeviceptr') || computeConstructAround(user)) continue;
      const view = viewOf(user);
      const isViewed = view && reader.value(view.source) === alias;
      for (const result of isViewed ? namesOf(view) : user.results.filter(mayBeAddress)) aliases.add(result);
    }
  }
  return false;
}

const mayBeAddress = ({ type }: Value): boolean => !PLAIN_DATA.includes(isOfDialect(type) ? type.name : type.kind);

/** The variable, under any of its names, may come back through `acc.getdeviceptr`, or through another of the same construct's clauses. */
function mayBeCopiedOutOtherwise(reader: Reader, host: Use, constructs: readonly Operation[], budget: Budget): boolean {
  const variable = reader.value(host);
  if (mayHaveUse(reader, variable, budget, () => false)) return true;
  const clauses = constructs
    .flatMap((each) => each.operandGroup('dataClauseOperands'))
    .map((use) => reader.definingOp(use));
  const uses = usesOfBuffer(reader, bufferBehind(reader, variable), MOST_USES);
  // This op's own use is missing only where there are too many to tell.
  const own = uses.find(({ use }) => use === host);
  if (!own) return true;
  const overlapping = uses.filter(({ part }) => !part || !own.part || part === own.part).map(({ op }) => op);
  const lookUps = uses.map(({ op }) => op).filter(({ name }) => name === 'acc.getdeviceptr');
  const siblings = [...reader.users(variable), ...overlapping].filter((op) => op !== reader.op && clauses.includes(op));
  return [...lookUps, ...siblings].some(({ results }) => results.some((each) => mayBeCopiedOut(reader, each, budget)));
}

/** Also true where there are too many uses to tell. A yes rests only on the uses read, so it watches no others. */
function mayHaveUse(reader: Reader, value: Value, budget: Budget, matches: (use: Use) => boolean): boolean {
  for (const use of value.uses()) {
    reader.value(use);
    reader.read(use.owner);
    if (budget.uses-- === 0 || matches(use)) return true;
  }
  return false;
}

const copiesOut = (use: Use): boolean =>
  COPIES_TO_HOST.includes(use.owner.name) &&
  ['accVar', 'accPtr'].some((name) => use.owner.optionalOperand(name) === use);

/** Whether the variable goes where we cannot follow it. Device code cannot copy anything out. */
function escapes(use: Use): boolean {
  const { name, definition, regions, operands } = use.owner;
  if (!definition || UNSTRUCTURED.test(name)) return true;
  if (computeConstructAround(use.owner)) return false;
  if (definition.isTerminator || definition.hasTrait('CallOpInterface')) return true;
  if (
    meaningOf(use.owner)
      .accesses?.(use.owner)
      .some(({ stored }) => stored === use)
  )
    return true;
  return name.endsWith('.store') ? use === operands[0] : regions.length > 0 && !name.startsWith('acc.');
}
