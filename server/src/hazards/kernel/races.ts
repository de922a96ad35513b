/** Two threads touch one element with nothing to order them, and one of them writes. */
import { findRaces, isInFlight, type Race } from '../../dataflow/threads/races';
import type { KernelRun } from '../../dataflow/threads/trace';
import type { Operation } from '../../ir/operation';
import { NOTED_LINE } from '../../ir/problem';
import type { Reader } from '../../semantics/inspector';
import { chipsOf } from '../../targets/op-targets';
import { WIDEST_WAVE, waveSizeOf } from '../../targets/wave-size';
import { hazard, type KernelSite } from '../hazard';
import { barrierPlaces } from './barrier-places';
import { contextNotes, exampleKernel, nameElement, nameRounds, nameThread, UNSEEN, VERBS } from './witness';

const STORE_TILE = 'memref.store %value, %tile[%thread] : memref<64xf32, 3>';
const LOAD_TILE = `%other = memref.load %tile[%mirror] : memref<64xf32, 3>
memref.store %other, %data[%thread] : memref<64xf32>`;
const STORE_DATA = 'memref.store %value, %data[%mirror] : memref<64xf32>';
const NO_RACE =
  'Two atomics do not race, nor do two stores that may be of one value. Threads of a subgroup are not taken to run in lock step. ' +
  'Nothing is reported across an unknown op, which may be a barrier, or after a loop that polls a flag or lock. ';

export const workgroupRace = hazard('workgroup-race', {
  summary: 'Two threads touch one element of workgroup memory with no barrier between, and one of them writes.',
  explanation:
    'The result then depends on which thread is faster. The second access may be in the next round of a loop, and an ' +
    'asynchronous copy goes on until its wait, whatever barriers there are. The message names both threads and the ' +
    `element. Put a barrier between the accesses, or give each thread its own element. ${NO_RACE}${UNSEEN}`,
  bad: exampleKernel(`${STORE_TILE}\n${LOAD_TILE}`),
  good: exampleKernel(`${STORE_TILE}\ngpu.barrier\n${LOAD_TILE}`),
  inspectKernel: (reader, site) => reportRaces(reader, site, 'workgroup'),
});

export const globalRace = hazard('global-race', {
  summary: 'Two threads touch one element of global memory with nothing to order them, and one of them writes.',
  explanation:
    'The result then depends on which thread is faster. A barrier orders the threads of one block, but never two ' +
    'blocks. Use an atomic, write to a second buffer, or give each thread its own element. Two arguments are the same ' +
    `buffer only where a launch shows it. ${NO_RACE}${UNSEEN}`,
  bad: exampleKernel(STORE_DATA),
  good: exampleKernel(`gpu.barrier\n${STORE_DATA}`),
  inspectKernel: (reader, site) => reportRaces(reader, site, 'global'),
});

/** Each try runs the kernel again. */
const MOST_TRIES = 3;

function* reportRaces(reader: Reader, site: KernelSite, space: 'workgroup' | 'global'): Generator<void> {
  const subgroupSize = waveSizeOf(reader.op, chipsOf(reader, site)) ?? WIDEST_WAVE;
  const found: { run: KernelRun; race: Race }[] = [];
  for (const run of site.runs) {
    const known = new Set(found.flatMap(({ race }) => [race.earlier.event.op, race.later.event.op]));
    for (const race of yield* findRaces(run, space, subgroupSize))
      if (!known.has(race.later.event.op)) found.push({ run, race });
  }

  function* isCuredBy(barrierBefore: Operation): Generator<void, boolean> {
    const runs = (yield* site.rerun({ barrierBefore })).filter(({ skipped }) => !skipped);
    for (const run of runs) if ((yield* findRaces(run, space, subgroupSize)).length > 0) return false;
    return runs.length >= site.runs.length;
  }

  for (const { run, race } of found) {
    const { earlier, later } = race;
    const mayCure = space === 'workgroup' && found.length === 1 && earlier.event !== later.event && !isInFlight(race);
    let barrierBefore: Operation | undefined;
    for (const place of mayCure ? barrierPlaces(reader, site.runs, race).slice(0, MOST_TRIES) : [])
      if (!barrierBefore && (yield* isCuredBy(place))) barrierBefore = place;
    const other = `${nameThread(run, earlier)} ${VERBS[earlier.event.access.effect]} ${nameElement(earlier, race.byte)}`;
    site.warn(describe(run, race), {
      at: later.event.op,
      hint: adviceFor(race),
      notes: [
        { at: earlier.event.op, message: `${other} here${nameRounds(earlier)}` },
        ...contextNotes(run, later.event),
      ],
      barrierBefore,
    });
  }
}

function describe(run: KernelRun, race: Race): string {
  const { earlier, later, byte } = race;
  const isAcrossBlocks = earlier.block !== later.block;
  const subject = nameThread(run, later, isAcrossBlocks || later.block > 0);
  const access = `${subject} ${VERBS[later.event.access.effect]} ${nameElement(later, byte)}${nameRounds(later)}`;
  const other = nameThread(run, earlier, isAcrossBlocks);
  const verb = VERBS[earlier.event.access.effect];
  if (isInFlight(race))
    return `${access}, which the copy that ${other} starts on line ${NOTED_LINE} still ${verb}: nothing has waited for it`;
  const rounds = nameRounds(earlier) === nameRounds(later) ? '' : nameRounds(earlier);
  const place = earlier.event.op === later.event.op ? 'here too' : `on line ${NOTED_LINE}`;
  const lack = isAcrossBlocks ? ', and nothing orders two blocks' : ' with no barrier between';
  return `${access}, which ${other} ${verb} ${place}${rounds}${earlier.event === later.event && !isAcrossBlocks ? '' : lack}`;
}

function adviceFor(race: Race): string {
  const { earlier, later } = race;
  if (isInFlight(race)) return 'Wait for the copy first. Other threads need a barrier after the wait.';
  if (earlier.block !== later.block || earlier.event === later.event)
    return 'Give each thread its own element, let one thread write, or use an atomic.';
  if (earlier.event.end) return "A wait covers only the thread's own copies, so put a barrier after it.";
  return 'Put a barrier that all threads reach between the two. If several threads update one element, use an atomic.';
}
