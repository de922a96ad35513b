/** Reads an op's groups of operands, types, regions and successors. */
import type { Region } from '../../ir/region';
import type { Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { OpSpec } from '../../ods/schema';
import type { OpParser } from '../op-parser';
import type { Frame, GroupPart, OpGuard, OpStep } from './op-frame';
import { typeReader } from './readers';
import type { FormatContext } from './steps';
import { failTypeKind } from './stripped';

/** Says whether there was an operand. */
export function operandStep({ index, arity }: GroupPart): OpGuard {
  switch (arity) {
    case 'one':
      return (parser, frame) => {
        frame.operands[index] = [parser.operand()];
        return true;
      };
    case 'variadicOfVariadic':
      return (parser, frame) => {
        const groups = readGroups(parser, (): Use[] => parser.operandList());
        const uses = groups.flat();
        frame.operands[index] = uses;
        frame.setGroupSizes(
          index,
          groups.map((group) => group.length),
        );
        return uses.length > 0;
      };
    default:
      return (parser, frame) => {
        if (parser.token !== '%name') return false;
        frame.operands[index] = arity === 'optional' ? [parser.operand()] : parser.operandList();
        return true;
      };
  }
}

export function typeStep({ index, arity, spec }: GroupPart, isQualified: boolean, context: FormatContext): OpStep {
  switch (arity) {
    case 'one': {
      const read = typeReader((!isQualified && spec?.typeClass) || { kind: 'any' }, context);
      return (parser, frame) => {
        frame.types[index] = [read(parser)];
      };
    }
    case 'optional':
      return (parser, frame) => {
        const type = parser.optionalType();
        if (type) frame.types[index] = [type];
      };
    case 'variadic':
      return (parser, frame) => {
        frame.types[index] = parser.typeList();
      };
    case 'variadicOfVariadic':
      return (parser, frame) => {
        frame.types[index] = readGroups(parser, (): Type[] => (parser.is(')') ? [] : parser.typeList())).flat();
      };
  }
}

export function functionalTypeStep(inputs: GroupPart, results: GroupPart): OpStep {
  return (parser, frame) => {
    const at = parser.start;
    const type = parser.type();
    if (type.kind !== 'function') failTypeKind(parser, at, 'builtin.function', type);
    frame.types[inputs.index] = type.inputs;
    frame.types[results.index] = type.results;
  };
}

/** Says whether there was a region. */
export function regionStep({ index, arity }: GroupPart, op: OpSpec, isOptional: boolean): OpGuard {
  const isSingleBlock = op.traits.includes('SingleBlock');
  const read = (parser: OpParser): Region => {
    const region = parser.readRegion();
    if (op.implicitTerminator) parser.ensureTerminator(region, op.implicitTerminator);
    else if (isSingleBlock) region.alwaysHasBlock = true;
    return region;
  };
  return (parser, frame) => {
    if ((isOptional || arity !== 'one') && !parser.is('{')) return false;
    frame.setRegions(index, arity === 'one' ? [read(parser)] : parser.commaSeparated(() => read(parser)));
    return true;
  };
}

/** Says whether there was a successor. */
export function successorStep({ index, arity }: GroupPart): OpGuard {
  return (parser: OpParser, frame: Frame) => {
    if (arity !== 'one' && !parser.is('^name')) return false;
    frame.setSuccessors(
      index,
      arity === 'one' ? [parser.successor()] : parser.commaSeparated(() => parser.successor()),
    );
    return true;
  };
}

/** `(...), (...)`, or nothing. */
function readGroups<T>(parser: OpParser, group: () => T[]): T[][] {
  const groups: T[][] = [];
  while (parser.accept('(')) {
    groups.push(group());
    parser.expect(')');
    if (!parser.accept(',')) break;
  }
  return groups;
}
