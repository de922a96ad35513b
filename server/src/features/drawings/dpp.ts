/** Which lane each lane of an `amdgpu.dpp` reads. */

import { unsignedAttribute } from '../../dialects/common/operands';
import { booleanOf, integerOf, integersOf } from '../../ir/attribute-queries';
import type { Attribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import type { Chip } from '../../targets/chips';
import { namesOf, WIDEST_WAVE, waveSizeOf } from '../../targets/wave-size';
import { own } from '../../text/own';
import { type Paragraph, sentence } from '../prose';
import { drawLanes, type Mark, ROW_LANES } from './lanes';

/** Undefined for a lane that has no source. */
type LaneMap = (lane: number) => number | undefined;

const BANK_LANES = 4;
const ALL_ENABLED = 0xf;

const MASKED: Mark = { symbol: '.', meaning: 'masked off: keeps its old value' };
const KEPT: Mark = { symbol: '-', meaning: 'no source: keeps its old value' };
const ZEROED: Mark = { symbol: 'z', meaning: 'no source: gets 0 (bound_ctrl)' };

const rowStart = (lane: number): number => lane - (lane % ROW_LANES);

const FIXED_MAPS: Readonly<Record<string, LaneMap>> = {
  row_mirror: (lane) => lane ^ 15,
  row_half_mirror: (lane) => lane ^ 7,
  wave_shl: (lane) => (lane < WIDEST_WAVE - 1 ? lane + 1 : undefined),
  wave_shr: (lane) => (lane > 0 ? lane - 1 : undefined),
  wave_rol: (lane) => (lane + 1) % WIDEST_WAVE,
  wave_ror: (lane) => (lane + WIDEST_WAVE - 1) % WIDEST_WAVE,
  row_bcast_15: (lane) => (lane > 15 ? rowStart(lane) - 1 : undefined),
  row_bcast_31: (lane) => (lane > 31 ? 31 : undefined),
};

const ROW_MOVES: Readonly<Record<string, (distance: number) => LaneMap>> = {
  row_shl: (distance) => (lane) => ((lane % ROW_LANES) + distance < ROW_LANES ? lane + distance : undefined),
  row_shr: (distance) => (lane) => (lane % ROW_LANES >= distance ? lane - distance : undefined),
  row_ror: (distance) => (lane) => rowStart(lane) + ((lane + ROW_LANES - distance) % ROW_LANES),
};

export function drawDpp(op: Operation, chips: readonly Chip[]): Paragraph[] {
  const kind = op.enumKeyword('kind') ?? '';
  const sourceOf = laneMapOf(kind, op.attribute('permArgument'));
  if (!sourceOf) return [];
  const rowMask = unsignedAttribute(op, 'row_mask', ALL_ENABLED);
  const bankMask = unsignedAttribute(op, 'bank_mask', ALL_ENABLED);
  const sourceless = booleanOf(op.attribute('bound_ctrl')) ? ZEROED : KEPT;
  const isWritten = (lane: number): boolean =>
    hasBit(rowMask, lane / ROW_LANES) && hasBit(bankMask, (lane % ROW_LANES) / BANK_LANES);
  const able = chips.filter(({ dppKinds }) => dppKinds.includes(kind));
  if (chips.length > 0 && able.length === 0) return [sentence(`There is no ${kind} on ${namesOf(chips)}.`)];
  const lanes = waveSizeOf(op, able) ?? WIDEST_WAVE;
  return [
    sentence(`The lane that each lane reads, in a wave of ${lanes}:`),
    drawLanes(lanes, (lane) => (isWritten(lane) ? (sourceOf(lane) ?? sourceless) : MASKED)),
  ];
}

/** Undefined where the argument is not one that the kind takes. */
function laneMapOf(kind: string, argument: Attribute | undefined): LaneMap | undefined {
  if (kind === 'quad_perm') {
    const sources = integersOf(argument);
    const isValid = sources?.length === 4 && sources.every((source) => source >= 0 && source < 4);
    return isValid ? (lane) => (lane & ~3) + sources[lane % 4] : undefined;
  }
  const distance = integerOf(argument) ?? 0;
  return own(FIXED_MAPS, kind) ?? (distance > 0 && distance < ROW_LANES ? own(ROW_MOVES, kind)?.(distance) : undefined);
}

const hasBit = (mask: number, position: number): boolean => ((mask >> Math.floor(position)) & 1) === 1;
