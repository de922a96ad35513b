/** Clauses that pair each operand with an argument of the op's region, as `private(@recipe %x -> %copy : type)` does. */
import { type Attribute, arrayAttribute, denseArrayAttribute, UNIT } from '../../ir/attributes';
import { I1, I64 } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { Slot } from '../../syntax/directive';
import type { Argument, OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseEnum, parseSymbol } from './keywords';

type Part = 'modifier' | 'operands' | 'types' | 'byref' | 'symbols' | 'barrier' | 'maps';

const PLAIN: readonly Part[] = ['operands', 'types'];
const REDUCTION: readonly Part[] = [...PLAIN, 'byref', 'symbols'];

/** In the order in which they are written, each with the directive's arguments that it fills. */
const CLAUSES: Readonly<Record<string, readonly Part[]>> = {
  has_device_addr: PLAIN,
  host_eval: PLAIN,
  in_reduction: REDUCTION,
  map_entries: PLAIN,
  private: [...PLAIN, 'symbols', 'barrier', 'maps'],
  reduction: ['modifier', ...REDUCTION],
  task_reduction: REDUCTION,
  use_device_addr: PLAIN,
  use_device_ptr: PLAIN,
};

const DIRECTIVES = {
  InReductionPrivateReductionRegion: ['in_reduction', 'private', 'reduction'],
  InReductionPrivateRegion: ['in_reduction', 'private'],
  PrivateReductionRegion: ['private', 'reduction'],
  PrivateRegion: ['private'],
  TargetOpRegion: ['has_device_addr', 'host_eval', 'in_reduction', 'map_entries', 'private'],
  TaskReductionRegion: ['task_reduction'],
  UseDeviceAddrUseDevicePtrRegion: ['use_device_addr', 'use_device_ptr'],
};

export function registerRegionClauses(dialect: DialectBuilder): void {
  for (const [name, clauses] of Object.entries(DIRECTIVES)) {
    dialect.directive(name, (parser, region, ...slots) => {
      const entryArguments: Argument[] = [];
      for (const [clause, parts] of Object.entries(CLAUSES)) {
        if (!clauses.includes(clause)) {
          const hint = `This op has no ${clause} clause.`;
          if (parser.acceptKeyword(clause)) parser.failCustom(`invalid \`${clause}\` format`, { hint });
          continue;
        }
        const own = parts.filter((part) => part !== 'maps' || name === 'TargetOpRegion');
        const filled = Object.fromEntries(own.map((part) => [part, slots.shift()]));
        if (parser.acceptKeyword(clause)) parseClause(parser, clause, filled as ClauseSlots, entryArguments);
      }
      region.regions = [parser.readRegion(entryArguments)];
    });
  }
  dialect.trait('BlockArgOpenMPOpInterface', verifyArgumentCount);
}

type ClauseSlots = Partial<Record<Part, Slot>> & Record<'operands' | 'types', Slot>;

function parseClause(parser: OpParser, clause: string, slots: ClauseSlots, entryArguments: Argument[]): void {
  const malformed = `invalid \`${clause}\` format`;
  parser.expect('(');
  if (slots.modifier && parser.acceptKeyword('mod')) {
    parser.expect(':');
    slots.modifier.attribute = parseEnum(parser, 'reduction_modifier', () => malformed);
    parser.expect(',');
  }
  const byref: number[] = [];
  const maps: number[] = [];
  const symbols: Attribute[] = [];
  const named = parser.commaSeparated(() => {
    if (slots.byref) byref.push(Number(parser.acceptKeyword('byref')));
    if (slots.symbols) symbols.push(parseSymbol(parser));
    slots.operands.operands.push(parser.operand());
    parser.expect('->');
    const argument = parser.argument();
    if (slots.maps) maps.push(parseMapIndex(parser));
    return argument;
  });
  parser.expect(':');
  const types = parser.commaSeparated(() => parser.type());
  if (types.length !== named.length) {
    parser.failCustom(malformed, { hint: `It has ${named.length} operands and ${types.length} types.` });
  }
  parser.expect(')');
  for (const [index, argument] of named.entries()) {
    argument.type = types[index];
    entryArguments.push(argument);
  }
  slots.types.types = types;
  if (slots.barrier && parser.acceptKeyword('private_barrier')) slots.barrier.attribute = UNIT;
  if (slots.symbols) slots.symbols.attribute = arrayAttribute(symbols);
  if (slots.byref) slots.byref.attribute = denseArrayAttribute(I1, byref);
  if (slots.maps) slots.maps.attribute = denseArrayAttribute(I64, maps);
}

function parseMapIndex(parser: OpParser): number {
  if (!parser.accept('[')) return -1;
  parser.expectKeyword('map_idx');
  parser.expect('=');
  const index = parser.integer();
  parser.expect(']');
  return index;
}

function verifyArgumentCount(verifier: Verifier): void {
  const { op } = verifier;
  const owner = op.name === 'omp.section' ? verifier.parent() : op;
  let expected = 0;
  for (const clause of Object.keys(CLAUSES)) {
    // The map operands of `omp.target_data` have no arguments.
    if (clause !== 'map_entries') expected += owner.operandGroup(`${clause}_vars`).length;
    else if (op.name === 'omp.target') expected += op.operandGroup('map_vars').length;
  }
  if (op.regions[0].arguments.length < expected) verifier.fail(`expected at least ${expected} entry block argument(s)`);
}
