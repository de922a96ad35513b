/** `omp.target`, and the ops that map data to its device. */
import { elementsOf, integersOf } from '../../ir/attribute-queries';
import { typeAttribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { I64, INDEX, type Type } from '../../ir/types';
import type { Verifier, Verify } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { childrenOf, forbidPlain, groupSize, rules, valueKey } from '../common/requirements';
import { declarationOf, UNDEFINED_SYMBOL } from './data-sharing';
import { isWrapper } from './wrappers';

/** The map flags that an op forbids, and what it says of them. */
const FORBIDDEN_FLAGS: Readonly<Record<string, readonly [readonly string[], string]>> = {
  'omp.target': [['del'], 'to, from, tofrom and alloc'],
  'omp.target_data': [['del'], 'to, from, tofrom and alloc'],
  'omp.target_enter_data': [['from', 'del'], 'to and alloc'],
  'omp.target_exit_data': [['to'], 'from, release and delete'],
};

export function registerOffloading(dialect: DialectBuilder): void {
  dialect.op(
    ['omp.target_enter_data', 'omp.target_exit_data', 'omp.target_update'],
    rules(verifyDependencies, verifyMaps),
  );
  dialect.op('omp.declare_mapper.info', rules(verifyMaps));
  dialect.op(
    'omp.declare_mapper',
    rules((verifier) => {
      const body = verifier.op.regions[0].entryBlock;
      const last = body && verifier.lastOp(body);
      if (last?.definition && last.name !== 'omp.declare_mapper.info')
        verifier.fail('expected terminator to be a DeclareMapperInfoOp');
    }),
  );
  dialect.op(
    'omp.target_data',
    rules(
      forbidPlain(
        (op) => ['map_vars', 'use_device_ptr_vars', 'use_device_addr_vars'].every((name) => groupSize(op, name) === 0),
        'At least one of map, use_device_ptr_vars, or use_device_addr_vars operand must be present',
      ),
      fromMapInfo('use_device_ptr'),
      fromMapInfo('use_device_addr'),
      verifyMaps,
    ),
  );
  dialect.op('omp.target', rules(verifyDependencies, fromMapInfo('has_device_addr'), verifyMaps, verifyTarget));
  dialect.op(
    'omp.map.info',
    rules(
      (verifier) => {
        const mapper = verifier.op.attribute('mapper_id');
        if (mapper && !declarationOf(verifier, mapper, 'omp.declare_mapper'))
          verifier.failPlain('invalid mapper id', UNDEFINED_SYMBOL);
      },
      fromMapInfo('members', 'members'),
    ),
  );
  dialect.op(
    'omp.map.bounds',
    rules(
      forbidPlain(
        (op) => !op.optionalOperand('extent') && !op.optionalOperand('upper_bound'),
        'expected extent or upperbound.',
      ),
    ),
  );
  dialect.op('omp.target_allocmem', { parse: parseAllocation });
}

export function verifyDependencies(verifier: Verifier): void {
  const count = groupSize(verifier.op, 'depend_vars');
  if (count === (elementsOf(verifier.op.attribute('depend_kinds'))?.length ?? 0)) return;
  verifier.fail(count > 0 ? 'expected as many depend values as depend variables' : 'unexpected depend values');
}

function fromMapInfo(clause: string, group = `${clause}_vars`): Verify {
  return (verifier) => {
    if (verifier.op.operandGroup(group).every((use) => verifier.definingOp(use)?.name === 'omp.map.info')) return;
    verifier.fail(`'${clause}' arguments must be defined by 'omp.map.info' ops`);
  };
}

function verifyMaps(verifier: Verifier): void {
  const { op } = verifier;
  const directions = new Map<unknown, boolean>();
  for (const use of op.operandGroup('map_vars')) {
    const info = verifier.definingOp(use) ?? verifier.failPlain('missing map operation');
    if (info.name !== 'omp.map.info') {
      if (op.name === 'omp.declare_mapper.info') continue;
      verifier.failPlain('map argument is not a map entry operation');
    }
    const flags = info.enumKeyword('map_type')?.split(/[|, ]+/);
    if (!flags) continue;
    const has = (...names: readonly string[]): boolean => names.some((name) => flags.includes(name));
    const forbidden = FORBIDDEN_FLAGS[op.name];
    if (forbidden && has(...forbidden[0])) verifier.failPlain(`${forbidden[1]} map types are permitted`);
    if (op.name !== 'omp.target_update') continue;
    if (has('del') || !has('to', 'from')) {
      verifier.failPlain('at least one of to or from map types must be specified, other map types are not permitted');
    }
    const variable = verifier.value(info.operand('var_ptr'));
    if ((has('to') && has('from')) || directions.get(variable) === has('from')) {
      verifier.failPlain('either to or from map types can be specified, not both');
    }
    if (has('always', 'close', 'implicit'))
      verifier.failPlain('present, mapper and iterator map type modifiers are permitted');
    directions.set(variable, has('to'));
  }
}

function verifyTarget(verifier: Verifier): void {
  const { op } = verifier;
  const maps = integersOf(op.attribute('private_maps'));
  if (maps && maps.length !== groupSize(op, 'private_vars')) {
    verifier.failPlain('sizes of `private` operand range and `private_maps` attribute mismatch');
  }
  if (childrenOf(verifier).filter(({ name }) => name === 'omp.teams').length > 1) {
    verifier.failPlain("target containing multiple 'omp.teams' nested ops");
  }
  const first = groupSize(op, 'has_device_addr_vars');
  for (const argument of op.regions[0].arguments.slice(first, first + groupSize(op, 'host_eval_vars'))) {
    for (const user of verifier.users(argument)) {
      const fault = hostValueFault(verifier, user, `${argument.name}#${argument.number}`);
      if (fault) verifier.fail(`host_eval argument ${fault}`, { notes: [{ at: user, message: 'used here' }] });
    }
  }
}

/** The ops around `op` up to its `omp.target`, outer first. */
function nestOf(op: Operation): string {
  let nest = '';
  for (let each = op.parent; each && each.name !== 'omp.target'; each = each.parent)
    nest = `${each.name.replace('omp.', '')} ${nest}`;
  return nest;
}

/** The host evaluates a value only for the sizes of a launch, and for the bounds of a loop that is spread over teams. */
function hostValueFault(verifier: Verifier, user: Operation, key: string): string | undefined {
  const isIn = (...groups: string[]): boolean =>
    groups.some((name) => user.operandGroup(name).some((use) => valueKey(use) === key));
  switch (user.name) {
    case 'omp.teams':
      return isIn('num_teams_lower', 'num_teams_upper', 'thread_limit')
        ? undefined
        : "only legal as 'num_teams' and 'thread_limit' in 'omp.teams'";
    case 'omp.parallel':
      return isIn('num_threads') && childrenOf(verifier, user.regions[0]).some(isWrapper)
        ? undefined
        : "only legal as 'num_threads' in 'omp.parallel' when representing target SPMD";
    case 'omp.loop_nest':
      return /^teams (?:parallel distribute wsloop|distribute|loop) (?:simd )?$/.test(nestOf(user))
        ? undefined
        : "only legal as loop bounds and steps in 'omp.loop_nest' when trip count must be evaluated in the host";
    default:
      return `illegal use in '${user.name}' operation`;
  }
}

function parseAllocation(parser: OpParser): void {
  parser.addOperand(parser.operand(), parser.colonType());
  parser.expect(',');
  parser.addAttribute('in_type', typeAttribute(parser.type()));
  let types: Type[] = [];
  if (parser.accept('(')) {
    const parameters = parser.operandList();
    parser.expect(':');
    types = parser.typeList();
    parser.expect(')');
    parser.addOperands(parameters, types, parser.nameStart);
  }
  const shape = parser.accept(',') ? parser.operandList() : [];
  parser.addOperandsOfType(shape, INDEX);
  parser.optionalAttributes();
  parser.setOperandSegments([1, types.length, shape.length]);
  parser.addResults([I64]);
}
