/** What the data ops do to the host's variable. */
import type { Meaning } from '../../interfaces/meaning';
import type { Access } from '../../interfaces/memory';
import type { DialectBuilder } from '../builder';
import { hasFlag } from '../common/operands';

export function registerBufferMeanings(dialect: DialectBuilder): void {
  dialect.op(['acc.copyin', 'acc.update_device'], transfers('read'));
  dialect.op(['acc.copyout', 'acc.update_host'], transfers('write'));
}

const transfers = (effect: Access['effect']): Meaning => ({
  accesses(op) {
    const buffer = op.optionalOperand('var') ?? op.optionalOperand('varPtr');
    if (!buffer) return [];
    const isAsync = hasFlag(op, 'asyncOnly') || op.operandGroup('asyncOperands').length > 0;
    // The section that `acc.bounds` choose is in other ops' operands.
    const elements = (): 'all' | undefined => (op.operandGroup('bounds').length === 0 ? 'all' : undefined);
    return [{ buffer, effect, by: 'runtime', endsWith: isAsync ? 'queue' : undefined, elements }];
  },
});
