/** Branches, calls, returns, and the structured loop and selection. */
import { integersOf, symbolPathOf } from '../../ir/attribute-queries';
import { arrayAttribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import type { Block } from '../../ir/region';
import { differ } from '../../ir/type-queries';
import { I1, I32 } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import { parseCases } from '../cf/switch';
import { declarationNote, firstMismatch, functionTypeOf } from '../common/function-queries';
import { parseSuccessorInto, verifySuccessorGroups, verifySuccessorOperands } from '../common/successors';
import { addEnum, type Family, parenthesised, parseEnumKeyword, requireResultType } from './rules';
import { resolve } from './structure';

export function registerControlFlow({ dialect, op, rule }: Family): void {
  dialect.directive('SwitchOpCases', parseCases);
  op('BranchConditional', { parse: parseConditionalBranch });
  op('mlir.loop', { parse: (parser) => parseStructured(parser, 'LoopControl') });
  op('mlir.selection', { parse: (parser) => parseStructured(parser, 'SelectionControl') });

  rule(
    'Branch BranchConditional Switch FunctionCall Unreachable mlir.loop mlir.selection mlir.addressof',
    functionAround,
  );
  rule('Return ReturnValue', verifyReturn);
  rule('Branch', (verifier) => verifySuccessorOperands(verifier, 0, verifier.op.operands));
  rule('BranchConditional', verifyConditionalBranch);
  rule('Switch', (verifier) => {
    verifySuccessorOperands(verifier, 0, verifier.op.operandGroup('defaultOperands'));
    verifySuccessorGroups(verifier, 1, 'targetOperands', 'case_operand_segments');
  });
  rule('FunctionCall', verifyCall);
  rule('Unreachable', (verifier) => {
    const { block, region } = verifier.op;
    if (block && block === region?.entryBlock) verifier.fail('cannot be used in reachable block');
  });
  rule('mlir.loop mlir.selection', verifyMergeBlock);
  rule('mlir.loop', verifyLoop);
  rule('mlir.selection', (verifier) => {
    if (verifier.op.regions[0].blockCount === 1) verifier.fail('must have a selection header block');
  });
}

function parseConditionalBranch(parser: OpParser): void {
  parser.addOperand(parser.operand(), I1);
  if (parser.accept('[')) {
    const first = parser.attribute(I32);
    parser.expect(',');
    parser.addAttribute('branch_weights', arrayAttribute([first, parser.attribute(I32)]));
    parser.expect(']');
  }
  const parseTarget = (): number => {
    parser.expect(',');
    const at = parser.start;
    const slot = new Slot();
    const count = parseSuccessorInto(parser, slot, slot, slot);
    parser.draft.successors.push(slot.successors[0]);
    parser.addOperands(slot.operands, slot.types, at);
    return count;
  };
  parser.setOperandSegments([1, parseTarget(), parseTarget()]);
}

function parseStructured(parser: OpParser, control: string): void {
  const read = (): string => parseEnumKeyword(parser, control);
  addEnum(parser, control, parser.acceptKeyword('control') ? parenthesised(parser, read) : 'None');
  if (parser.accept('->')) parser.addResults(parser.typeList());
  parser.region();
}

function functionAround(verifier: Verifier): Operation {
  const isFunction = (op: Operation): boolean => op.definition?.hasTrait('FunctionOpInterface') === true;
  const owner = verifier.enclosing((op) => isFunction(op) || op.definition?.hasTrait('SymbolTable') === true);
  if (owner && isFunction(owner)) return owner;
  return verifier.fail("failed to verify that op must appear in a function-like op's block");
}

function verifyReturn(verifier: Verifier): void {
  const owner = functionAround(verifier);
  if (owner.name !== 'spirv.func') return;
  const { results } = functionTypeOf(owner);
  const [value] = verifier.op.operands;
  const options = { code: 'signature-mismatch', notes: [declarationNote(owner)] } as const;
  if (!value) {
    if (results.length > 0) verifier.fail('cannot be used in functions returning value', options);
  } else if (results.length !== 1) {
    verifier.fail(`returns 1 value but enclosing function requires ${results.length} results`, options);
  } else if (differ(value.type, results[0])) {
    const [written, expected] = [value.type, results[0]].map(quoteType);
    verifier.fail(` return value's type (${written}) mismatch with function's result type (${expected})`, options);
  }
}

function verifyConditionalBranch(verifier: Verifier): void {
  const { op } = verifier;
  verifySuccessorOperands(verifier, 0, op.operandGroup('trueTargetOperands'));
  verifySuccessorOperands(verifier, 1, op.operandGroup('falseTargetOperands'));
  const weights = integersOf(op.attribute('branch_weights'));
  if (weights && weights.length !== 2) verifier.fail('must have exactly two branch weights');
  if (weights?.every((weight) => weight === 0)) verifier.fail('branch weights cannot both be zero');
}

function verifyCall(verifier: Verifier): void {
  const { op } = verifier;
  const callee = resolve(verifier, op.attribute('callee'));
  if (callee?.name !== 'spirv.func') {
    const name = symbolPathOf(op.attribute('callee'))?.[0];
    verifier.fail(`callee function '${name}' not found in nearest symbol table`, { code: 'undefined-symbol' });
  }
  const { inputs, results } = functionTypeOf(callee);
  const fail = (fault: string, expected: string | number, given: string | number): never =>
    verifier.fail(`${fault} ${expected}, but provided ${given}`, {
      code: 'signature-mismatch',
      notes: [declarationNote(callee)],
    });
  if (inputs.length !== op.operands.length) {
    fail('has incorrect number of operands for callee: expected', inputs.length, op.operands.length);
  }
  const index = firstMismatch(op.operands, inputs);
  if (index >= 0) {
    const given = `${quoteType(op.operands[index].type)} for operand number ${index}`;
    fail('operand type mismatch: expected operand type', quoteType(inputs[index]), given);
  }
  if (results.length !== op.results.length) {
    fail('has incorrect number of results has for callee: expected', results.length, op.results.length);
  }
  if (results.length === 0) return;
  const [expected, written] = [results[0], op.results[0].type].map(quoteType);
  requireResultType(verifier, results[0], `result type mismatch: expected ${expected}, but provided ${written}`);
}

function onlyOp(verifier: Verifier, block: Block): Operation | undefined {
  const [first, second] = verifier.opsOf(block);
  return second ? undefined : first;
}

function verifyMergeBlock(verifier: Verifier): void {
  const { blocks } = verifier.op.regions[0];
  if (blocks.length === 0) return;
  if (onlyOp(verifier, blocks[blocks.length - 1])?.name !== 'spirv.mlir.merge') {
    verifier.fail("last block must be the merge block with only one 'spirv.mlir.merge' op");
  }
  if (blocks.slice(0, -1).some((block) => verifier.lastOp(block)?.name === 'spirv.mlir.merge')) {
    verifier.fail("should not have 'spirv.mlir.merge' op outside the merge block");
  }
}

function verifyLoop(verifier: Verifier): void {
  const { blocks } = verifier.op.regions[0];
  if (blocks.length === 0) return;
  if (blocks.length === 1) verifier.fail('must have an entry block branching to the loop header block');
  if (blocks.length === 2) verifier.fail('must have a loop header block branched from the entry block');
  const [entry, header] = blocks;
  const reachesHeader = (block: Block): boolean =>
    (verifier.lastOp(block) ?? notUnderstood()).successors.some(({ name }) => name === header.name);
  if (onlyOp(verifier, entry)?.name !== 'spirv.Branch' || !reachesHeader(entry)) {
    verifier.fail("entry block must only have one 'spirv.Branch' op to the second block");
  }
  if (blocks.length === 3) verifier.fail('requires a loop continue block branching to the loop header block');
  if (!reachesHeader(blocks[blocks.length - 2])) {
    verifier.fail('second to last block must be the loop continue block that branches to the loop header block');
  }
  if (blocks.slice(2, -2).some(reachesHeader)) {
    verifier.fail('can only have the entry and loop continue block branching to the loop header block');
  }
}
