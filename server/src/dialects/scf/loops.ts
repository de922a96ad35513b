/** `scf.for` and `scf.while`. */

import { UNIT } from '../../ir/attributes';
import { quoteType } from '../../ir/print';
import { differ, typesOf } from '../../ir/type-queries';
import { INDEX, type Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import { failTypeKind } from '../../syntax/format/stripped';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { firstMismatch } from '../common/function-queries';
import { entryArguments, firstPassedMismatch, toResults, verifyCarriedValues, verifyEdge } from '../common/region-flow';
import { addCarriedValues, type CarriedValues, parseCarriedValues } from './carried-values';
import { verifySteps } from './parallel-check';
import { expectTerminator, lastOpOf } from './terminators';

const NOT_AN_INDEX = 'expected body first argument to be an index argument for the induction variable';
const NOT_AS_BOUNDS = 'expected induction variable to be same type as bounds and step';

export function registerLoops(dialect: DialectBuilder): void {
  dialect.op('scf.for', { parse: parseFor, verify: verifyFor, resolvesOperandsLast: true });
  dialect.releases(0, 16).op('scf.for', { verify: (verifier) => verifyForByEdges(verifier, NOT_AN_INDEX) });
  dialect.releases(17, 17).op('scf.for', { verify: (verifier) => verifyForByEdges(verifier, NOT_AS_BOUNDS) });
  dialect.op('scf.while', { parse: parseWhile, verify: verifyWhile, checksTerminators: true });
}

/** `%i = %lower to %upper step %step iter_args(%a = %initial) -> (types) : type { ... }` */
function parseFor(parser: OpParser): void {
  if (parser.draft.op.definition?.declares('unsignedCmp') && parser.acceptKeyword('unsigned')) {
    parser.addAttribute('unsignedCmp', UNIT);
  }
  const variable = parser.argument();
  parser.expect('=');
  const bounds = [parser.operand()];
  for (const keyword of ['to', 'step']) {
    parser.expectKeyword(keyword);
    bounds.push(parser.operand());
  }
  let carried: CarriedValues = [];
  let types: readonly Type[] = [];
  if (parser.acceptKeyword('iter_args')) {
    carried = parseCarriedValues(parser);
    if (!parser.is('->')) parser.failExpected("expected '->'");
    types = parser.optionalArrowTypes();
  }
  if (carried.length !== types.length) {
    parser.failCustom('mismatch in number of loop-carried values and defined values', {
      at: parser.nameStart,
      hint: `'iter_args' has ${carried.length}, and the type list has ${types.length}.`,
    });
  }
  variable.type = parser.accept(':') ? parser.type() : INDEX;
  parser.addOperandsOfType(bounds, variable.type);
  parser.addResults(types);
  const body = parser.region([variable, ...addCarriedValues(parser, carried, types, parser.nameStart)]);
  parser.ensureTerminator(body, 'scf.yield');
  parser.optionalAttributes();
}

/** `(%a = %initial) : (types) -> types { ... } do { ... }` */
function parseWhile(parser: OpParser): void {
  const carried = parser.optionalAssignments() ?? [];
  const at = parser.start;
  const type = parser.colonType();
  if (type.kind !== 'function') failTypeKind(parser, at, 'builtin.function', type);
  if (type.inputs.length !== carried.length) {
    parser.failCustom(
      `expected as many input types as operands (expected ${carried.length} got ${type.inputs.length})`,
      { at },
    );
  }
  parser.addResults(type.results);
  parser.region(addCarriedValues(parser, carried, type.inputs, at));
  parser.expectKeyword('do');
  parser.region();
  parser.optionalAttributesWithKeyword();
}

function verifyFor(verifier: Verifier): void {
  const { op } = verifier;
  const inits = op.operandGroup('initArgs');
  if (inits.length !== op.results.length) {
    verifier.fail('mismatch in number of loop-carried values and defined values', {
      code: 'signature-mismatch',
      hint: `It has ${inits.length} initial values and ${op.results.length} results.`,
    });
  }
  const [variable, ...carried] = entryArguments(op.regions[0]);
  const exit = lastOpOf(verifier, op.regions[0]);
  // Any other ending has its own error.
  if (exit.name !== 'scf.yield') return;
  verifyCarriedValues(verifier, inits, carried, exit);
  verifyEdge(verifier, exit, exit.operands, { region: 0, inputs: carried });
  const { type } = op.operands[0];
  if (variable && !differ(variable.type, type)) return;
  verifier.fail(NOT_AS_BOUNDS, {
    hint: `The body's first argument must be ${quoteType(type)}.`,
  });
}

/** Before loops had an interface for what they carry, only the edges were checked, and a constant step's sign. */
function verifyForByEdges(verifier: Verifier, wrongVariable: string): void {
  const { op } = verifier;
  const inits = op.operandGroup('initArgs');
  const [variable, ...carried] = entryArguments(op.regions[0]);
  const { type } = op.operands[0];
  if (!variable || differ(variable.type, type)) {
    verifier.fail(wrongVariable);
  }
  if (op.results.length > 0) {
    const options = { code: 'signature-mismatch' } as const;
    if (inits.length !== op.results.length)
      verifier.fail('mismatch in number of loop-carried values and defined values', options);
    if (carried.length !== op.results.length)
      verifier.fail('mismatch in number of basic block args and defined values', options);
    const init = firstPassedMismatch(verifier, inits, op.results);
    if (init >= 0) verifier.fail(`types mismatch between ${init}th iter operand and defined value`, options);
    const argument = firstMismatch(carried, typesOf(op.results));
    if (argument >= 0) verifier.fail(`types mismatch between ${argument}th iter region arg and defined value`, options);
  }
  const toBody = { region: 0, inputs: carried };
  verifyEdge(verifier, undefined, inits, toBody);
  const exit = lastOpOf(verifier, op.regions[0]);
  if (exit.name === 'scf.yield') verifyEdge(verifier, exit, exit.operands, toBody);
  verifySteps(verifier);
}

function verifyWhile(verifier: Verifier): void {
  const { op } = verifier;
  const [before, after] = op.regions;
  const test = expectTerminator(verifier, before, 'scf.condition', "expects the 'before' region to terminate with");
  const repeat = expectTerminator(verifier, after, 'scf.yield', "expects the 'after' region to terminate with");
  const toBefore = { region: 0, inputs: entryArguments(before) };
  const forwarded = test.operands.slice(1);
  verifyEdge(verifier, undefined, op.operands, toBefore);
  verifyEdge(verifier, test, forwarded, toResults(op));
  verifyEdge(verifier, test, forwarded, { region: 1, inputs: entryArguments(after) });
  verifyEdge(verifier, repeat, repeat.operands, toBefore);
}
