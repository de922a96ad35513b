/** `transform.named_sequence`, and the ops that run one. */
import { elementsOf, findAttribute, symbolPathOf } from '../../ir/attribute-queries';
import type { Attribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { printAttribute, quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { typesOf } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { declarationNote, firstMismatch, functionTypeOf } from '../common/function-queries';
import { parseFunction } from '../common/function-syntax';
import { consumesOperands, isNoneOf, kindsDiffer, lacksTrait, OP_HANDLE } from './handles';

const NAMED_SEQUENCE = 'transform.named_sequence';
const MARKER = 'transform.with_named_sequence';
/** How many callers the search for recursion reads. */
const CALLER_BUDGET = 64;

export function registerNamedSequences(dialect: DialectBuilder): void {
  dialect.op(NAMED_SEQUENCE, { parse: parseFunction, verify: verifyNamedSequence, checksTerminators: true });
  dialect.op('transform.include', { verify: verifyInclude });
  dialect.op('transform.foreach_match', { verify: verifyForeachMatch });
  dialect.op('transform.collect_matching', { verify: verifyCollectMatching });
  dialect.discardableAttribute(MARKER, (verifier) => {
    if (lacksTrait(verifier.op, 'SymbolTable'))
      verifier.failPlain(`"${MARKER}" attribute can only be attached to operations with symbol tables`);
  });
  dialect.discardableAttribute('transform.target_tag', (verifier, value, name) => {
    if (value.kind !== 'string') verifier.failPlain(`"${name}" attribute must be a string`);
  });
  for (const flag of ['consumed', 'readonly', 'silence_tracking_failures']) {
    dialect.discardableAttribute(`transform.${flag}`, (verifier, value, name) => {
      if (value.kind !== 'unit') verifier.failPlain(`"${name}" must be a unit attribute`);
    });
  }
  dialect.discardableAttribute('transform.*', (verifier, _value, name) =>
    verifier.failPlain(`unknown attribute: "${name}"`),
  );
}

function isMarked(sequence: Operation, index: number, mark: 'consumed' | 'readonly'): boolean {
  const attributes = elementsOf(sequence.attribute('arg_attrs'))?.[index];
  return attributes?.kind === 'dictionary' && findAttribute(attributes.entries, `transform.${mark}`) !== undefined;
}

/** Checks that a block of the verifier's op ends by yielding these types. */
export function verifyYield(verifier: Verifier, last: Operation, results: readonly Type[], prefix = ''): void {
  const at = last;
  if (last.operands.length !== results.length) {
    verifier.failPlain(`${prefix}expected terminator to have as many operands as the parent op has results`, {
      at,
      code: 'signature-mismatch',
    });
  }
  const index = firstMismatch(last.operands, results);
  if (index < 0) return;
  verifier.failPlain(
    `${prefix}the type of the terminator operand #${index} must match the type of the corresponding parent op result ` +
      `(${quoteType(last.operands[index].type)} vs ${quoteType(results[index])})`,
    { at, code: 'signature-mismatch' },
  );
}

function verifyNamedSequence(verifier: Verifier): void {
  const { op } = verifier;
  const table = verifier.enclosing(({ definition }) => definition?.hasTrait('SymbolTable') === true);
  if (table && !table.attribute(MARKER)) {
    verifier.failPlain(`expects the parent symbol table to have the '${MARKER}' attribute`, {
      hint: `Write \`module attributes {${MARKER}}\` around it.`,
    });
  }
  if (verifier.enclosing(({ definition }) => definition?.hasTrait('TransformOpInterface') === true)) {
    verifier.failPlain('cannot be defined inside another transform op');
  }
  const { inputs, results } = functionTypeOf(op);
  const body = op.regions[0].entryBlock;
  const both = inputs.findIndex((_, index) => isMarked(op, index, 'consumed') && isMarked(op, index, 'readonly'));
  if (both >= 0) verifier.failPlain(`argument #${both} cannot be both readonly and consumed`);
  if (!body) {
    verifyMarks(verifier, op);
    return;
  }
  const last = verifier.lastOp(body) ?? verifier.failPlain('expected a non-empty body block');
  if (last.name !== 'transform.yield') verifier.failPlain("expected 'transform.yield' as terminator");
  verifyYield(verifier, last, results);
  for (const [index, argument] of body.arguments.entries()) {
    if (!isMarked(op, index, 'readonly')) continue;
    const at = verifier
      .uses(argument, 256)
      ?.find(({ owner }) => owner.isParsed && owner.parent === op && consumesOperands(owner));
    if (at)
      verifier.failPlain(`argument #${index} is consumed in the body but is not marked as such`, {
        notes: [{ at, message: 'consumed here' }],
      });
  }
  if (isRecursive(verifier)) verifier.failPlain('recursion not allowed in named sequences');
}

/** Whether a chain of includes leads back to this sequence. Only the last sequence of a cycle says so. */
function isRecursive(verifier: Verifier): boolean {
  const { op } = verifier;
  const reached = new Set([op]);
  for (const callee of reached) {
    if (reached.size > CALLER_BUDGET) break;
    for (const call of verifier.referrers([callee.symbolName ?? ''], op) ?? []) {
      if (call.name !== 'transform.include' || !call.isParsed) continue;
      let caller = call.parent;
      while (caller && caller.name !== NAMED_SEQUENCE) caller = caller.parent;
      if (!caller || caller.parent !== op.parent || caller.start > op.start) continue;
      if (symbolPathOf(verifier.read(call).attribute('target'))?.length !== 1) continue;
      if (caller === op) return true;
      reached.add(verifier.read(caller));
    }
  }
  return false;
}

function verifyMarks(verifier: Verifier, sequence: Operation): void {
  const index = functionTypeOf(sequence).inputs.findIndex(
    (_, each) => !isMarked(sequence, each, 'consumed') && !isMarked(sequence, each, 'readonly'),
  );
  if (index < 0) return;
  verifier.failPlain('must provide consumed/readonly status for arguments of external or called ops', {
    at: sequence,
    hint: `Mark argument #${index} with {transform.readonly} or {transform.consumed}.`,
  });
}

function resolve(verifier: Verifier, symbol: Attribute | undefined, role: string): Operation {
  const target = verifier.lookUpSymbol(symbolPathOf(symbol) ?? notUnderstood());
  if (target && !lacksTrait(target, 'TransformOpInterface')) return target;
  return verifier.failPlain(`unresolved ${role} symbol ${printAttribute(symbol ?? notUnderstood())}`, {
    code: 'undefined-symbol',
  });
}

const firstOtherKind = (a: readonly Type[], b: readonly Type[]): number =>
  a.findIndex((type, index) => kindsDiffer(type, b[index]));

function verifyInclude(verifier: Verifier): void {
  const { op } = verifier;
  const callee = verifier.lookUpSymbol(symbolPathOf(op.attribute('target')) ?? notUnderstood());
  if (callee?.name !== NAMED_SEQUENCE)
    verifier.fail('does not reference a named transform sequence', { code: 'undefined-symbol' });
  const { inputs, results } = functionTypeOf(callee);
  const options = { code: 'signature-mismatch', notes: [declarationNote(callee)] } as const;
  if (inputs.length !== op.operands.length) verifier.failPlain('incorrect number of operands for callee', options);
  const operand = firstMismatch(op.operands, inputs);
  if (operand >= 0) {
    verifier.fail(
      `operand type mismatch: expected operand type ${quoteType(inputs[operand])}, ` +
        `but provided ${quoteType(op.operands[operand].type)} for operand number ${operand}`,
      options,
    );
  }
  if (results.length !== op.results.length) verifier.failPlain('incorrect number of results for callee', options);
  const result = firstOtherKind(results, typesOf(op.results));
  if (result >= 0)
    verifier.fail(
      `type of result #${result} must implement the same transform dialect interface as the corresponding callee result`,
      options,
    );
  verifyMarks(verifier, callee);
}

function verifyCollectMatching(verifier: Verifier): void {
  const { op } = verifier;
  const matcher = resolve(verifier, op.attribute('matcher'), 'matcher');
  const { inputs, results } = functionTypeOf(matcher);
  if (inputs.length !== 1 || isNoneOf(inputs[0], OP_HANDLE))
    verifier.failPlain('expected the matcher to take one operation handle argument');
  if (!isMarked(matcher, 0, 'readonly')) verifier.failPlain('expected the matcher argument to be marked readonly');
  if (results.length !== op.results.length) {
    verifier.failPlain(
      `expected the matcher to yield as many values as op has results (${op.results.length}), got ${results.length}`,
    );
  }
  const index = firstOtherKind(results, typesOf(op.results));
  if (index >= 0) verifier.failPlain(`mismatching type interfaces for matcher result and op result #${index}`);
}

function verifyForeachMatch(verifier: Verifier): void {
  const { op } = verifier;
  const [matchers, actions] = ['matchers', 'actions'].map((name) => elementsOf(op.attribute(name)) ?? notUnderstood());
  if (matchers.length !== actions.length) verifier.fail('expected the same number of matchers and actions');
  if (matchers.length === 0) verifier.fail('expected at least one match/action pair');
  const agree = (a: readonly Type[], b: readonly Type[], count: string, kind: (index: number) => string): void => {
    if (a.length !== b.length) verifier.failPlain(count, { code: 'signature-mismatch' });
    const index = firstOtherKind(a, b);
    if (index >= 0)
      verifier.failPlain(`mismatching type interfaces for ${kind(index)}`, { code: 'signature-mismatch' });
  };
  for (const [pair, symbol] of matchers.entries()) {
    const [matcher, action] = [resolve(verifier, symbol, 'matcher'), resolve(verifier, actions[pair], 'action')];
    const [matcherName, actionName] = [printAttribute(symbol), printAttribute(actions[pair])];
    verifyMarks(verifier, matcher);
    verifyMarks(verifier, action);
    const [matches, acts] = [functionTypeOf(matcher), functionTypeOf(action)];
    agree(
      typesOf(op.operands),
      matches.inputs,
      `the number of operands (${op.operands.length}) doesn't match the number of matcher arguments (${matches.inputs.length}) for ${matcherName}`,
      (index) => `operand and matcher argument #${index} of matcher ${matcherName}`,
    );
    const consumed = matches.inputs.findIndex((_, index) => isMarked(matcher, index, 'consumed'));
    if (consumed >= 0) verifier.fail(`does not expect matcher symbol to consume its operand #${consumed}`);
    agree(
      matches.results,
      acts.inputs,
      `mismatching number of matcher results and action arguments between ${matcherName} (${matches.results.length}) and ${actionName} (${acts.inputs.length})`,
      (index) => `matcher result and action argument #${index}of matcher ${matcherName} and action ${actionName}`,
    );
    agree(
      acts.results,
      typesOf(op.results.slice(1)),
      `the number of action results (${acts.results.length}) for ${actionName} doesn't match the number of extra op results (${op.results.length - 1})`,
      (index) => `action result #${index} of action ${actionName} and op result`,
    );
  }
}
