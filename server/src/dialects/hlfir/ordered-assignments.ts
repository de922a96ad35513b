/** `forall` and `where`, and the assignments inside them, whose operands are regions that yield. */

import type { Operation } from '../../ir/operation';
import type { Region } from '../../ir/region';
import { isInteger } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { Argument, OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import * as fir from '../fir/type-queries';
import { entityOf, isLogicalArray, isVariable } from './types';

const TREE_NODE = 'OrderedAssignmentTreeOpInterface';

export function registerOrderedAssignments(dialect: DialectBuilder): void {
  dialect.directive('YieldOpCleanup', (parser, cleanup) => {
    cleanup.regions.push(parser.acceptKeyword('cleanup') ? parseBody(parser) : parser.absentRegion());
  });
  dialect.directive('ForallOpBody', (parser, body) => {
    body.regions.push(parseBody(parser, [parseTypedArgument(parser)]));
  });
  dialect.directive('AssignmentMaskOpBody', (parser, body) => {
    body.regions.push(parseBody(parser));
  });
  dialect.op('hlfir.region_assign', { parse: parseAssignment, verify: verifyAssignment });
  dialect.op('hlfir.elemental_addr', { verify: verifyElementalAddress });
  dialect.op('hlfir.forall', { verify: verifyForall });
  dialect.op('hlfir.forall_mask', { verify: verifyForallMask });
  dialect.op(['hlfir.where', 'hlfir.elsewhere'], { verify: verifyWhere });
}

function parseBody(parser: OpParser, entryArguments?: Argument[]): Region {
  const body = parser.readRegion(entryArguments);
  parser.ensureTerminator(body, 'fir.end');
  return body;
}

function parseTypedArgument(parser: OpParser): Argument {
  parser.expect('(');
  const argument = parser.argument();
  argument.type = parser.colonType();
  parser.expect(')');
  return argument;
}

/** `{rhs} to {lhs}`, and perhaps `user_defined_assign (%rhs: type) to (%lhs: type) {call}`. */
function parseAssignment(parser: OpParser): void {
  parser.region();
  parser.expectKeyword('to');
  parser.region();
  if (parser.acceptKeyword('user_defined_assign')) {
    const rhs = parseTypedArgument(parser);
    parser.expectKeyword('to');
    parser.draft.regions.push(parseBody(parser, [rhs, parseTypedArgument(parser)]));
  } else parser.draft.regions.push(parser.absentRegion());
}

function ending(verifier: Verifier, region: Region): Operation | undefined {
  const block = region.blocks.at(-1);
  return block && verifier.lastOp(block);
}

/** Undefined where the region does not end in a yield. */
function yieldedType(verifier: Verifier, region: Region): Type | undefined {
  const last = ending(verifier, region);
  return last?.name === 'hlfir.yield' ? fir.understood(last.operand('entity').type) : undefined;
}

function yields(verifier: Verifier, region: Region, accepts: (type: Type) => boolean): boolean {
  const type = yieldedType(verifier, region);
  return type !== undefined && accepts(type);
}

function verifyAssignment(verifier: Verifier): void {
  const [rhs, lhs] = verifier.op.regions;
  if (ending(verifier, rhs)?.name !== 'hlfir.yield')
    verifier.fail('right-hand side region must be terminated by an hlfir.yield');
  if (!['hlfir.yield', 'hlfir.elemental_addr'].includes(ending(verifier, lhs)?.name ?? ''))
    verifier.fail('left-hand side region must be terminated by an hlfir.yield or hlfir.elemental_addr');
}

function verifyElementalAddress(verifier: Verifier): void {
  const [body] = verifier.op.regions;
  const type = yieldedType(verifier, body) ?? verifier.fail('body region must be terminated by an hlfir.yield');
  if (!isVariable(type) || entityOf(type).shape) verifier.fail('body must compute the address of a scalar entity');
  if (fir.rankOf(fir.understood(verifier.op.operands[0].type)) !== body.arguments.length)
    verifier.fail('body number of indices must match shape rank');
}

/** The ops in the last region, which may only be further assignments and constructs. */
function verifiedChildren(verifier: Verifier): Operation[] {
  const block = verifier.op.regions.at(-1)?.entryBlock;
  const children = block ? [...verifier.opsOf(block)] : [];
  const stray = children.find(
    ({ name, definition }) => name !== 'fir.end' && definition?.hasTrait(TREE_NODE) === false,
  );
  if (stray) {
    verifier.fail(`body region must only contain ${TREE_NODE} operations or fir.end`, {
      notes: [{ at: stray, message: 'this op belongs in a region of an hlfir.region_assign' }],
    });
  }
  return children;
}

function verifyForall(verifier: Verifier): void {
  ['lb_region', 'ub_region', 'step_region'].forEach((name, index) => {
    const region = verifier.op.regions[index];
    const isStep = name === 'step_region';
    if (region.blockCount === 1 ? yields(verifier, region, fir.isFirInteger) : isStep && region.blockCount === 0)
      return;
    const summary = isStep ? '' : 'single block region that yields an integer scalar value';
    verifier.fail(`region #${index} ('${name}') failed to verify constraint: ${summary}`, {
      hint: 'End its one block with an hlfir.yield of an integer.',
    });
  });
  verifiedChildren(verifier);
}

function verifyForallMask(verifier: Verifier): void {
  const { op } = verifier;
  verifiedChildren(verifier);
  if (!yields(verifier, op.regions[0], (type) => isInteger(type, 1)))
    verifier.fail('mask region must yield a scalar i1');
  const parent = verifier.parent();
  if (parent.name !== 'hlfir.forall' || op.region !== parent.regions.at(-1))
    verifier.fail('must be inside the body region of an hlfir.forall');
}

function verifyWhere(verifier: Verifier): void {
  const children = verifiedChildren(verifier);
  const [mask] = verifier.op.regions;
  const isOptional = verifier.op.name === 'hlfir.elsewhere';
  if (!(isOptional && mask.blockCount === 0) && !yields(verifier, mask, isLogicalArray))
    verifier.fail(`mask region must yield a logical array${isOptional ? ' when provided' : ''}`);
  if (children.some(({ name }) => name === 'hlfir.forall')) verifier.fail('body region must not contain hlfir.forall');
}
