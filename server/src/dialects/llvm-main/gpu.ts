/** What main has added to gpu. The parser of `gpu.launch` has its own list of forms. */
import { dialectAttribute } from '../../ir/attributes';
import type { OpAttributeSpec } from '../../ods/schema';
import type { DialectBuilder } from '../builder';
import {
  anyAttribute,
  type OpChanges,
  unitAttribute,
  valueGroup,
  withAttributes,
  withFlag,
  withParts,
} from './changes';

export const BARRIER_SCOPES = ['subgroup', 'workgroup', 'cluster'];
const WORKGROUP_COUNT = anyAttribute('workgroup_attributions');

const FENCED_SPACES: OpAttributeSpec = {
  ...anyAttribute('address_spaces'),
  storage: 'array',
  constraint: {
    predicate: { kind: 'each', predicate: { kind: 'dialectAttribute', name: 'gpu.address_space' } },
    summary: 'array of GPU address spaces',
  },
};

export const GPU_CHANGES: readonly OpChanges[] = [
  [
    /^gpu\.barrier$/,
    withParts({
      operands: [valueGroup('named_barrier', 'optional')],
      attributes: [FENCED_SPACES, anyAttribute('scope')],
      assemblyFormat:
        'oilist(`named` `(` $named_barrier `:` type($named_barrier) `)` | `memfence` $address_spaces' +
        ' | `scope` custom<BarrierScope>($scope)) attr-dict',
    }),
  ],
  [/^gpu\.func$/, withAttributes(unitAttribute('kernel'), WORKGROUP_COUNT)],
  [/^gpu\.launch$/, withAttributes(unitAttribute('cooperative'), WORKGROUP_COUNT)],
  [/^gpu\.launch_func$/, withFlag('cooperative', 'custom<LaunchFuncOperands>')],
];

export function registerBarrierScope(dialect: DialectBuilder): void {
  dialect.directive('BarrierScope', (parser, scope) => {
    if (!parser.accept('<')) {
      scope.attribute = parser.attribute();
      return;
    }
    const value = parser.optionalKeyword(BARRIER_SCOPES) ?? parser.fail(`expected one of ${BARRIER_SCOPES.join(', ')}`);
    parser.expect('>');
    scope.attribute = dialectAttribute('gpu.barrier_scope', { value }, `#gpu.barrier_scope<${value}>`);
  });
}
