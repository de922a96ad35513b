/** Which lane each lane of a `gpu.shuffle` reads. */

import { constantOf } from '../../dataflow/constants';
import { integerOf, stringOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import type { Chip } from '../../targets/chips';
import { mostLanesOf, namesOf, WIDEST_WAVE, waveSizeOf } from '../../targets/wave-size';
import { own } from '../../text/own';
import { type Paragraph, sentence } from '../prose';
import { drawLanes, type Mark } from './lanes';

const COMMON_SUBGROUP = 32;

const SOURCES: Readonly<Record<string, (lane: number, offset: number) => number>> = {
  xor: (lane, offset) => lane ^ offset,
  up: (lane, offset) => lane - offset,
  down: (lane, offset) => lane + offset,
  idx: (_, offset) => offset,
};

const OUT_OF_RANGE: Mark = { symbol: '-', meaning: 'source outside the width: not valid' };
const ABSENT: Mark = { symbol: '?', meaning: 'source outside the subgroup: undefined' };
const LEFT_OUT: Mark = { symbol: '.', meaning: 'lane outside the width: not valid' };

/** It draws what the op promises. A lowering may give the other lanes some value. */
export function drawShuffle(op: Operation, chips: readonly Chip[]): Paragraph[] {
  const sourceOf = own(SOURCES, stringOf(op.attribute('mode')) ?? op.enumKeyword('mode'));
  const offset = integerOf(constantOf(op.operand('offset')));
  const givenWidth = integerOf(constantOf(op.operand('width')));
  if (!sourceOf || offset === undefined) return [];
  const subgroup = waveSizeOf(op, chips);
  const width = givenWidth ?? subgroup ?? COMMON_SUBGROUP;
  if (width < 1 || width > WIDEST_WAVE) return [];
  // Some chips with waves of 32 may also run waves of 64, and there a greater width is drawn whole.
  const lanes = Math.min(Math.max(width, subgroup ?? 0), mostLanesOf(op, chips));
  const excess = `The width is too great: a subgroup has ${lanes} lanes on ${namesOf(chips) || 'this target'}.`;
  return [
    sentence(`The lane that each lane reads, ${givenWidth === undefined ? 'if the width is' : 'at width'} ${width}:`),
    drawLanes(lanes, (lane) => {
      const source = sourceOf(lane, offset);
      if (lane >= width) return LEFT_OUT;
      if (source < 0 || source >= width) return OUT_OF_RANGE;
      return source < lanes ? source : ABSENT;
    }),
    ...(width > lanes ? [sentence(excess)] : []),
  ];
}
