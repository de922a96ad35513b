/** `acc.loop` as it was before device types: its mode and its levels are plain flags. */
import { UNIT } from '../../ir/attributes';
import type { Verifier } from '../../semantics/verifier';
import type { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseTypedOperand } from './clause-syntax';
import type { Edition } from './editions';
import { MODES, QUOTED_MODES, verifyHasBody } from './loop';
import { LEVEL_FLAGS } from './loop-levels';
import { verifyPrivatizedOperands } from './privatization';

export function registerFlaggedLoop(dialect: DialectBuilder, edition: Edition): void {
  dialect.directive('GangClause', parseGangClause);
  dialect.directive('WorkerClause', parseLevelClause);
  dialect.directive('VectorClause', parseLevelClause);
  dialect.op('acc.loop', {
    verify(verifier) {
      const hasLevel = Object.values(LEVEL_FLAGS).some((flag) => verifier.op.attribute(flag));
      verifyFlaggedLoop(verifier, QUOTED_MODES, hasLevel);
      verifyPrivatizedOperands(verifier, edition);
    },
  });
}

/** `modeNames` is how the release's message lists the modes. */
export function verifyFlaggedLoop(verifier: Verifier, modeNames: string, hasLevel: boolean): void {
  const modes = MODES.filter((mode) => verifier.op.attribute(mode));
  if (modes.length > 1) {
    verifier.failPlain(`only one of ${modeNames} can be present at the same time`, {
      hint: `This loop has ${modes.join(' and ')}.`,
    });
  }
  if (hasLevel && modes.includes('seq')) verifier.failPlain('gang, worker or vector cannot appear with the seq attr');
  verifyHasBody(verifier);
}

/** `(num=%a : i32, dim=%b : i32, static=%c : i32)` in any order, or nothing. A repeated argument replaces the first. */
function parseGangClause(parser: OpParser, ...slots: Slot[]): void {
  slots[6].attribute = UNIT;
  if (!parser.accept('(')) return;
  const parseRun = (): boolean => {
    const { start } = parser;
    for (const [index, keyword] of ['num', 'dim', 'static'].entries()) {
      if (!parser.acceptKeyword(keyword)) continue;
      parser.expect('=');
      slots[2 * index].operands = [parser.operand()];
      slots[2 * index + 1].types = [parser.colonType()];
    }
    return parser.start > start;
  };
  if (!parseRun()) parser.failCustom('expect at least one of num, dim or static values');
  while (parser.accept(',')) if (!parseRun()) parser.failCustom('new value expected after comma');
  parser.expect(')');
}

/** `(%a : i32)`, or nothing. */
function parseLevelClause(parser: OpParser, operand: Slot, type: Slot, flag: Slot): void {
  flag.attribute = UNIT;
  if (!parser.accept('(')) return;
  parseTypedOperand(parser, operand, type);
  parser.expect(')');
}
