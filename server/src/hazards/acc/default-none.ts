/** A variable that a compute construct uses with no clause, where `default(none)` forbids an implicit one. */
import { makerOf, usesOfVariable, variableOf } from '../../dataflow/acc-variables';
import { meaningOf } from '../../interfaces/meaning';
import type { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import type { Value } from '../../ir/value';
import type { Reader } from '../../semantics/inspector';
import type { Site } from '../hazard';
import { clauseFor, dataConstructsAround } from './host-path';

export function checkDefaultNone(reader: Reader, site: Site): void {
  const { op: construct } = reader;
  const constructs = [construct, ...dataConstructsAround(reader, construct)];
  if (constructs.map((each) => each.enumKeyword('defaultAttr')).find(Boolean) !== 'none') return;
  const isInside = (op: Operation | undefined): boolean =>
    op !== undefined && (op === construct || isInside(op.parent));
  const seen = new Set<Value>();
  for (const op of reader.walk(construct.regions[0])) {
    for (const { buffer } of meaningOf(op).accesses?.(op) ?? []) {
      const { variable } = variableOf(reader, buffer);
      if (seen.has(variable)) continue;
      seen.add(variable);
      if (isInside(variable.region?.owner) || !needsClause(reader, variable)) continue;
      if (constructs.some((each) => clauseFor(reader, each, variable))) continue;
      const uses = usesOfVariable(reader, variable);
      const isCovered = uses.some(
        (each) => each.effect === 'directive' && (isInside(each.op) || isDeclaration(each.op)) && !isAtomic(each.op),
      );
      if (uses.length === 0 || isCovered) continue;
      site.warn(`${buffer.name} is in no data clause, and the construct has default(none)`, {
        at: op,
        hint: 'Nothing puts it on the device. Name it in a clause such as `copyin`, `copy` or `present`.',
        notes: [{ at: construct, message: 'this construct uses it' }],
      });
    }
  }
}

const isAtomic = ({ name }: Operation): boolean => name.startsWith('acc.atomic.');
const isDeclaration = ({ name }: Operation): boolean => name.startsWith('acc.declare');

/** flang's scalars include loop counters and temporaries, which need none. Nor does what is on the device already. */
function needsClause(reader: Reader, variable: Value): boolean {
  const { type } = variable;
  const maker = makerOf(variable);
  if (maker && !['memref.alloc', 'memref.alloca', 'fir.alloca'].includes(maker.name)) return false;
  if (type.kind === 'memref') return !type.memorySpace && !maker?.attribute('acc.declare');
  const declarations = reader.users(variable).filter(({ name }) => name.endsWith('fir.declare'));
  return (
    printType(type).includes('!fir.array<') &&
    declarations.length > 0 &&
    !declarations.some((op) => op.attribute('acc.declare') || op.attribute('data_attr'))
  );
}
