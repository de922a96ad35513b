/** The ops that run a region at most once: `scf.if`, `scf.index_switch` and `scf.execute_region`. */
import { denseArrayAttribute, UNIT } from '../../ir/attributes';
import { I1, I64 } from '../../ir/types';
import type { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';

export function registerConditionals(dialect: DialectBuilder): void {
  dialect.op('scf.if', { parse: parseIf });
  dialect.op('scf.execute_region', { parse: parseExecuteRegion });
  dialect.directive('SwitchCases', parseSwitchCases);
}

function parseIf(parser: OpParser): void {
  parser.addOperand(parser.operand(), I1);
  parser.addResults(parser.optionalArrowTypes());
  parser.ensureTerminator(parser.region(), 'scf.yield');
  if (parser.acceptKeyword('else')) parser.ensureTerminator(parser.region(), 'scf.yield');
  else parser.draft.regions.push(parser.absentRegion());
  parser.optionalAttributes();
}

function parseExecuteRegion(parser: OpParser): void {
  parser.addResults(parser.optionalArrowTypes());
  if (parser.draft.op.definition?.declares('no_inline') && parser.acceptKeyword('no_inline')) {
    parser.addAttribute('no_inline', UNIT);
  }
  parser.region();
  parser.optionalAttributes();
}

function parseSwitchCases(parser: OpParser, cases: Slot, regions: Slot): void {
  const values: number[] = [];
  while (parser.acceptKeyword('case')) {
    values.push(parser.integer());
    regions.regions.push(parser.readRegion());
  }
  cases.attribute = denseArrayAttribute(I64, values);
}
