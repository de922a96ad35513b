/** The `acc.declare` attribute, which the op that makes a declared variable must carry in the releases that check it. */
import { booleanOf, keywordOf } from '../../ir/attribute-queries';
import type { Attribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import type { Verifier } from '../../semantics/verifier';

export function verifyDeclaredVariables(verifier: Verifier): void {
  for (const use of verifier.op.operandGroup('dataClauseOperands')) {
    const entry = verifier.definingOp(use);
    const variable = entry?.optionalOperand(entry.definition?.declares('var') ? 'var' : 'varPtr');
    const source = variable && verifier.definingOp(variable);
    if (entry && source) verifyMark(verifier, entry, source);
  }
}

function verifyMark(verifier: Verifier, entry: Operation, source: Operation): void {
  // Each entry op's clause defaults to its own name.
  const clause = entry.enumKeyword('dataClause') ?? entry.name.replace('.', '_');
  const notes = [{ at: source, message: 'the variable is defined here' }];
  const mark = source.attribute('acc.declare');
  if (!mark) {
    verifier.failPlain('expect declare attribute on variable in declare operation', {
      hint: `Give ${source.name} an acc.declare attribute with the clause ${clause}.`,
      notes,
    });
  }
  if (mark.kind !== 'dialect-attr') return;
  const { dataClause, implicit } = mark.parameters;
  // At first the mark was the clause itself.
  const marked = keywordOf(mark.name === 'acc.declare' ? (dataClause as Attribute) : mark);
  if (marked !== undefined && marked !== clause) {
    verifier.failPlain('expect matching declare attribute on variable in declare operation', {
      hint: `The variable is marked ${marked}, and ${entry.name} has ${clause}.`,
      notes,
    });
  }
  if (implicit === true && !booleanOf(entry.attribute('implicit'))) {
    verifier.failPlain('implicitness must match between declare op and flag on variable', { notes });
  }
}
