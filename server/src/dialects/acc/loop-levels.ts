/** The levels of parallelism that an `acc.loop` asks for, however its release stores them. */
import { integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { clause, DEFAULT_DEVICE_TYPE, deviceTypesOf } from './device-types';

/** The coarsest first. */
export const LEVELS = ['gang', 'worker', 'vector'] as const;
export type Level = (typeof LEVELS)[number];

/** The bits of a loop's `exec_mapping`. */
export const LEVEL_BITS = { gang: 4, worker: 2, vector: 1 } as const;
export const LEVEL_FLAGS = { gang: 'hasGang', worker: 'hasWorker', vector: 'hasVector' } as const;
export const LEVEL_CLAUSES = {
  gang: clause('gang', 'gangOperands'),
  worker: clause('worker', 'workerNumOperands'),
  vector: clause('vector', 'vectorOperands'),
} as const;

/** Each list has the coarsest level first, and is empty for a device type on which the loop is `seq`. */
export function levelsByDeviceType(loop: Operation): ReadonlyMap<string, readonly Level[]> {
  const levels = new Map<string, readonly Level[]>();
  for (const level of LEVELS) {
    for (const deviceType of deviceTypesWith(loop, level)) {
      levels.set(deviceType, [...(levels.get(deviceType) ?? []), level]);
    }
  }
  for (const deviceType of deviceTypesOf(loop, 'seq')) levels.set(deviceType, []);
  return levels;
}

function deviceTypesWith(loop: Operation, level: Level): readonly string[] {
  if (loop.definition?.declares(level)) {
    return [...deviceTypesOf(loop, level), ...deviceTypesOf(loop, LEVEL_CLAUSES[level].deviceTypes)];
  }
  const isSet = loop.definition?.declares('exec_mapping')
    ? (integerOf(loop.attribute('exec_mapping')) ?? 0) & LEVEL_BITS[level]
    : loop.attribute(LEVEL_FLAGS[level]);
  return isSet ? [DEFAULT_DEVICE_TYPE] : [];
}
