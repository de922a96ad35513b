/** What main has added to amdgpu, and to rocdl, with which it now shares its enums. */
import { integerAttribute } from '../../ir/attributes';
import { I32 } from '../../ir/types';
import type { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import {
  anyAttribute,
  type Change,
  type OpChanges,
  replacing,
  sameType,
  valueGroup,
  withAttributes,
  withFlag,
} from './changes';

/** In the order of their bits. */
const INSTRUCTION_GROUPS = [
  'non_mem_non_sideeffect',
  'valu',
  'salu',
  'mfma_wmma',
  'all_vmem',
  'vmem_read',
  'vmem_write',
  'all_ds',
  'ds_read',
  'ds_write',
  'transcendental',
  'ldsdma',
];
const MASKS: ReadonlyMap<string, number> = new Map([
  ['none', 0],
  ['all', 2 ** INSTRUCTION_GROUPS.length - 1],
  ...INSTRUCTION_GROUPS.map((group, bit) => [group, 2 ** bit] as const),
]);
const MASK_KEYWORDS = [...MASKS.keys()];

const returningOldValue: Change = (spec) => ({
  ...spec,
  results: [valueGroup('oldValue', 'one')],
  predicateTraits: [...spec.predicateTraits, sameType('value', 'oldValue')],
});

/** The last operand, which had to be a constant, may now be written in place. */
const withLiteralCachePolicy: Change = (spec) => {
  const others = spec.operands.slice(0, -1).map(({ name }) => `$${name}`);
  return {
    ...spec,
    operands: spec.operands.map((group) => (group.name === 'aux' ? { ...group, arity: 'optional' } : group)),
    assemblyFormat: spec.assemblyFormat?.replace(
      'operands',
      () => `${others.join(' `,` ')} \`,\` custom<OperandOrImmediate>($aux)`,
    ),
  };
};

export const AMDGPU_CHANGES: readonly OpChanges[] = [
  [/^amdgpu\.gather_to_lds$/, withFlag('async', '$src')],
  [/^amdgpu\.raw_buffer_atomic_(fadd|fmax|smax|umin)$/, returningOldValue],
  [/^amdgpu\.sched_barrier$/, withAttributes(anyAttribute('opts')), replacing('$opts', 'custom<GroupMask>($opts)')],
  [
    /^rocdl\.sched\.(group\.)?barrier$/,
    withAttributes(anyAttribute('mask')),
    replacing('$mask', 'custom<GroupMask>($mask)'),
  ],
  [/^rocdl\.raw\.ptr\.buffer\./, withLiteralCachePolicy],
  [/^rocdl\.(mfma|smfmac)\./, replacing('$args', 'custom<OperandsAndImmediates>($args)')],
];

export function registerAmdgpuDirectives(dialect: DialectBuilder): void {
  dialect.directive('GroupMask', (parser, mask) => {
    mask.attribute = integerAttribute(parser.optionalInteger(32) ?? parseGroups(parser), I32);
  });
  // The modifiers of a matrix instruction were constant operands, and are now numbers or keywords among them.
  dialect.directive('OperandsAndImmediates', (parser, values) => {
    values.operands.push(parser.operand());
    while (parser.accept(',')) parseOperandOrImmediate(parser, values);
  });
  dialect.directive('OperandOrImmediate', parseOperandOrImmediate);
}

function parseOperandOrImmediate(parser: OpParser, values: Slot): void {
  const operand = parser.optionalOperand();
  if (operand) values.operands.push(operand);
  else if (parser.optionalInteger(32) === undefined) {
    do parser.keyword();
    while (parser.accept('|'));
  }
}

function parseGroups(parser: OpParser): number {
  const isBracketed = parser.accept('<');
  let mask = 0;
  do {
    const group = parser.optionalKeyword(MASK_KEYWORDS) ?? parser.fail(`expected one of ${MASK_KEYWORDS.join(', ')}`);
    mask |= MASKS.get(group) ?? 0;
  } while (parser.accept('|'));
  if (isBracketed) parser.expect('>');
  return mask;
}
