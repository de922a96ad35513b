/** The ops that run a region at most once: `scf.if`, `scf.index_switch` and `scf.execute_region`. */

import { integersOf } from '../../ir/attribute-queries';
import { denseArrayAttribute, UNIT } from '../../ir/attributes';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import type { Region } from '../../ir/region';
import { I1, I64 } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { entryArguments, firstPassedMismatch, toResults, verifyExits } from '../common/region-flow';
import { lastOpOf } from './terminators';

export function registerConditionals(dialect: DialectBuilder): void {
  dialect.op('scf.if', { parse: parseIf, verify: verifyIf });
  dialect.op('scf.execute_region', { parse: parseExecuteRegion, verify: verifyExecuteRegion });
  dialect.op('scf.index_switch', { verify: verifyIndexSwitch, checksTerminators: true });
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

function verifyIf(verifier: Verifier): void {
  const { op } = verifier;
  if (op.results.length > 0 && op.regions[1].blockCount === 0 && op.regions.every(({ isClosed }) => isClosed)) {
    verifier.fail('must have an else block if defining values');
  }
  for (const region of op.regions) verifyExits(verifier, region, toResults(op));
}

function verifyExecuteRegion(verifier: Verifier): void {
  const { op } = verifier;
  const [body] = op.regions;
  if (body.isClosed && body.blockCount === 0) verifier.fail('region needs to have at least one block');
  if (entryArguments(body).length > 0) verifier.fail('region cannot have any arguments');
  if (op.definition?.hasTrait('RegionBranchOpInterface')) verifyExits(verifier, body, toResults(op));
}

function verifyIndexSwitch(verifier: Verifier): void {
  const [fallback, ...regions] = verifier.op.regions;
  const cases = integersOf(verifier.op.attribute('cases')) ?? notUnderstood();
  if (cases.length !== regions.length)
    verifier.fail(`has ${regions.length} case regions but ${cases.length} case values`);
  const seen = new Set<number>();
  // Larger values are rounded, so two that look equal may not be.
  for (const value of cases.filter(Number.isSafeInteger)) {
    if (seen.has(value)) verifier.fail(`has duplicate case value: ${value}`);
    seen.add(value);
  }
  verifySwitchRegion(verifier, fallback, 'default region');
  for (const [index, region] of regions.entries()) verifySwitchRegion(verifier, region, `case region #${index}`);
}

function verifySwitchRegion(verifier: Verifier, region: Region, name: string): void {
  const { results } = verifier.op;
  const exit = lastOpOf(verifier, region);
  const { operands } = exit;
  if (exit.name !== 'scf.yield') {
    verifier.fail(`expected region to end with scf.yield, but got ${exit.name}`, { code: 'missing-terminator' });
  }
  if (operands.length !== results.length) {
    verifier.fail(`expected each region to return ${results.length} values, but ${name} returns ${operands.length}`, {
      code: 'signature-mismatch',
      notes: [{ at: exit, message: 'see yield operation here', isUpstream: true }],
    });
  }
  const index = firstPassedMismatch(verifier, operands, results);
  if (index < 0) return;
  verifier.fail(`expected result #${index} of each region to be ${quoteType(results[index].type)}`, {
    code: 'signature-mismatch',
    notes: [{ at: exit, message: `${name} returns ${quoteType(operands[index].type)} here`, isUpstream: true }],
  });
}
