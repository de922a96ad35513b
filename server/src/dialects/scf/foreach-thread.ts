/** `scf.foreach_thread`, which became `scf.forall`, and its terminator. */
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { typesOf } from '../../ir/type-queries';
import { INDEX } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { firstMismatch } from '../common/function-queries';
import { entryArguments } from '../common/region-flow';
import { inParallelVerifier, verifySharedOutputs } from './forall-check';
import { INSERT_SLICE, parseInParallel, parseSharedOutputs, parseVariables } from './parallel-loops';
import { lastOpOf } from './terminators';

const TERMINATOR = 'scf.foreach_thread.perform_concurrently';

export function registerForeachThread(dialect: DialectBuilder): void {
  dialect.op('scf.foreach_thread', { parse: parseForeachThread, verify: verifySharedOutputs });
  dialect.releases(0, 15).op('scf.foreach_thread', { verify: verifyInsertedResults });
  dialect.op(TERMINATOR, {
    parse: parseInParallel,
    verify: inParallelVerifier(INSERT_SLICE, ({ name }) => name === INSERT_SLICE),
  });
}

/** `(%i) in (%n)`, then `shared_outs(%a = %initial) -> types` or, where there are none, `-> types`. */
function parseForeachThread(parser: OpParser): void {
  const variables = parseVariables(parser);
  parser.expectKeyword('in');
  parser.addOperandsOfType(parser.operandList('(', variables.length), INDEX);
  const sharesOutputs = parser.draft.op.definition?.declares('outputs');
  const outputs = sharesOutputs ? parseSharedOutputs(parser) : [];
  if (!sharesOutputs) parser.addResults(parser.optionalArrowTypes());
  parser.ensureTerminator(parser.region([...variables, ...outputs]), TERMINATOR);
  parser.optionalAttributes();
  if (sharesOutputs) parser.setOperandSegments([variables.length, outputs.length]);
}

/** Without shared outputs, each insertion in the terminator makes one result. */
function verifyInsertedResults(verifier: Verifier): void {
  const { operands, regions, results } = verifier.op;
  if (entryArguments(regions[0]).length !== operands.length)
    verifier.fail(`region expects ${operands.length} arguments`);
  const exit = lastOpOf(verifier, regions[0]);
  if (exit.name !== TERMINATOR) return;
  const insertions = [...verifier.walk(regions[0])].filter(({ parent }) => parent === exit);
  const yielded = insertions.map((op) =>
    op.name === INSERT_SLICE && op.isParsed ? op.operand('dest') : notUnderstood(),
  );
  if (yielded.length !== results.length) {
    verifier.fail(`produces ${results.length} results, but its terminator yields ${yielded.length} value(s)`);
  }
  const index = firstMismatch(yielded, typesOf(results));
  if (index < 0) return;
  const [result, inserted] = [results[index].type, yielded[index].type].map(quoteType);
  verifier.fail(`type mismatch between result ${index} (${result}) and terminator (${inserted})`, {
    code: 'signature-mismatch',
  });
}
