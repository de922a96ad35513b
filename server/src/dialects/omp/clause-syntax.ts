/** The clauses that upstream parses in C++, but for those that name a region's arguments. */
import { arrayAttribute, integerAttribute, UNIT } from '../../ir/attributes';
import { I64 } from '../../ir/types';
import type { Directive, Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { type EnumName, enumAttribute, enumCase, parseEnum, parseSymbol } from './keywords';

const CLAUSE_ENUMS: Readonly<Record<string, EnumName>> = {
  'omp.cancel': 'cancellationconstructtype',
  'omp.cancellation_point': 'cancellationconstructtype',
  'omp.loop': 'bindkind',
  'omp.parallel': 'procbindkind',
};
const HINTS = ['uncontended', 'contended', 'nonspeculative', 'speculative'];
/** The keywords of `map_clauses` that differ from their flags' names. Upstream ignores a keyword that it lacks. */
const MAP_FLAGS = new Map([
  ['tofrom', 'to|from'],
  ['delete', 'del'],
  ['private', 'priv'],
  ['del', 'none'],
]);

export function registerClauseSyntax(dialect: DialectBuilder): void {
  dialect.directive('ClauseAttr', (parser, clause) => {
    clause.attribute = parseEnum(parser, CLAUSE_ENUMS[parser.draft.op.name] ?? 'memoryorderkind');
  });
  dialect.directive('AllocateAndAllocator', (parser, variables, types, allocators, allocatorTypes) => {
    parser.commaSeparated(() => {
      parseTypedOperand(parser, allocators, allocatorTypes);
      parser.expect('->');
      parseTypedOperand(parser, variables, types);
    });
  });
  dialect.directive('LinearClause', (parser, variables, types, steps) => {
    parser.commaSeparated(() => {
      variables.operands.push(parser.operand());
      parser.expect('=');
      parseTypedOperand(parser, steps, types);
    });
  });
  dialect.directive('AlignedClause', (parser, variables, types, alignments) => {
    alignments.attribute = arrayAttribute(
      parser.commaSeparated(() => {
        parseTypedOperand(parser, variables, types);
        parser.expect('->');
        return parser.attribute();
      }),
    );
  });
  dialect.directive('Copyprivate', (parser, variables, types, symbols) => {
    symbols.attribute = arrayAttribute(
      parser.commaSeparated(() => {
        variables.operands.push(parser.operand());
        parser.expect('->');
        const symbol = parseSymbol(parser);
        types.types.push(parser.colonType());
        return symbol;
      }),
    );
  });
  dialect.directive('DependVarList', (parser, variables, types, kinds) => {
    kinds.attribute = arrayAttribute(
      parser.commaSeparated(() => {
        const kind = parseEnum(parser, 'clause_task_depend');
        parser.expect('->');
        parseTypedOperand(parser, variables, types);
        return kind;
      }),
    );
  });
  dialect.directive('OrderClause', (parser, order, modifier) => {
    modifier.attribute = enumCase('order_mod', parser.spelling);
    if (modifier.attribute) {
      parser.keyword();
      parser.expect(':');
    }
    order.attribute = parseEnum(parser, 'orderkind');
  });
  dialect.directive('ScheduleClause', parseSchedule);
  dialect.directive('GrainsizeClause', granularity('grainsize', 'grainsizetype'));
  dialect.directive('NumTasksClause', granularity('num_tasks', 'numtaskstype'));
  dialect.directive('SynchronizationHint', (parser, hint) => {
    let bits = 0;
    if (!parser.acceptKeyword('none')) {
      parser.commaSeparated(() => {
        const keyword = parser.keyword();
        if (!HINTS.includes(keyword)) parser.failCustom(`${keyword} is not a valid hint`);
        bits |= 1 << HINTS.indexOf(keyword);
      });
    }
    hint.attribute = integerAttribute(bits, I64);
  });
  dialect.directive('MapClause', (parser, flags) => {
    const names = parser.commaSeparated(() => parser.keyword()).map((keyword) => MAP_FLAGS.get(keyword) ?? keyword);
    flags.attribute = enumAttribute('clause_map_flags', names.join('|'));
  });
  dialect.directive('CaptureType', (parser, kind) => {
    kind.attribute = enumCase('variable_capture_kind', parser.keyword());
  });
  dialect.directive('MembersIndex', (parser, members) => {
    members.attribute = arrayAttribute(
      parser.commaSeparated(() => {
        parser.expect('[');
        const path = parser.commaSeparated(() => integerAttribute(parser.integer(), I64));
        parser.expect(']');
        return arrayAttribute(path);
      }),
    );
  });
  dialect.directive('LoopTransformClis', (parser, generatees, applyees) => {
    if (!parser.is('<')) generatees.operands = parser.operandList('(');
    parser.expect('<');
    parser.expect('-');
    applyees.operands = parser.operandList('(');
  });
}

function parseTypedOperand(parser: OpParser, operands: Slot, types: Slot): void {
  operands.operands.push(parser.operand());
  types.types.push(parser.colonType());
}

function granularity(clause: string, name: EnumName): Directive {
  return (parser, modifier, operand, type) => {
    if (/^[a-z_]/i.test(parser.spelling)) {
      modifier.attribute = parseEnum(parser, name, (keyword) => `invalid ${clause} modifier : '${keyword}'`);
      parser.expect(',');
    }
    parseTypedOperand(parser, operand, type);
  };
}

function parseSchedule(parser: OpParser, kind: Slot, modifier: Slot, simd: Slot, chunk: Slot, type: Slot): void {
  const fail = (message: string): never => parser.failCustom(` ${message}`, { at: parser.nameStart });
  const keyword = parser.keyword();
  kind.attribute = enumCase('schedulekind', keyword) ?? fail('expected schedule kind');
  if (['static', 'dynamic', 'guided'].includes(keyword) && parser.accept('=')) parseTypedOperand(parser, chunk, type);
  const modifiers: string[] = [];
  while (parser.accept(',')) modifiers.push(parser.keyword());
  if (modifiers.length > 2) fail('unexpected modifier(s)');
  for (const each of modifiers) if (!enumCase('sched_mod', each)) fail(`unknown modifier type: ${each}`);
  if (modifiers.length === 2 && modifiers.indexOf('simd') !== 1) fail('incorrect modifier order');
  if (modifiers.length > 0) modifier.attribute = enumCase('sched_mod', modifiers[0] === 'simd' ? 'none' : modifiers[0]);
  if (modifiers.includes('simd')) simd.attribute = UNIT;
}
