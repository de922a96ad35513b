/** Whether something that we do not check could meet an expectation. */

import { endOfPreviousToken } from '../analysis/collect';
import type { Diagnostic } from '../analysis/diagnostic';
import type { Chunk } from '../ir/chunk';
import { FileMetadata, type Item } from '../ir/item';
import { Operation } from '../ir/operation';
import { itemAt } from '../ir/walk';
import type { RegisteredOp } from '../semantics/rules';
import type { TextBuffer } from '../text/text-buffer';
import type { Expectation } from './expectations';
import { pipelinesOf, runCommandsIn, type Word } from './run-lines';

/** What is needed of an analysed document to judge its expectations. */
export interface AnalysedTest {
  readonly buffer: TextBuffer;
  readonly chunks: readonly Chunk[];
  /** Why the text was not read. */
  readonly refusal: Diagnostic | undefined;
  chunkAt(offset: number): Chunk;
}

/** The words of a command that do no more than parse, verify and print. */
const PLAIN_WORD =
  /^(?:mlir-opt|not|%s|%t|[-<>]|2>&1|-o|\/dev\/null|--?(?:split-input-file|verify-diagnostics|verify-roundtrip|allow-unregistered-dialect|mlir-print-[\w-]+))?$/;
/** The rest have rules, in their types, attributes or interfaces, that we lack even where an op's own are complete. */
const COMPLETE_DIALECTS: ReadonlySet<string | undefined> = new Set(
  'gpu acc amdgpu nvgpu builtin func arith cf scf memref math index ub'.split(' '),
);
/** The dialect of a type, an attribute, or an attribute's name. An alias, which may stand for anything, counts too. */
const DIALECT_MENTION = /[#!]([a-z_]\w*)|[{,]\s*"?([a-z_]\w*)\.[\w.]+"?\s*[=,}]/gi;
const LONGEST_HEADER = 2000;
/** How far back the token before a line is looked for. */
const MOST_COMMENT_LINES = 64;

/** Whether a RUN line has a pass, or a tool other than `mlir-opt`. */
export function runsPasses(buffer: TextBuffer): boolean {
  return !runCommandsIn(buffer).flatMap(pipelinesOf).flat().every(onlyVerifies);
}

/** Whether we check everything on the expectation's line, and the ops around it, as fully as `mlir-opt` does. */
export function isOnCheckedLine({ line }: Expectation, analysis: AnalysedTest): boolean {
  const { buffer } = analysis;
  if (line === undefined) return false;
  if (line < 0 || line >= buffer.lineCount) return true;
  const [start, end] = [buffer.lineStart(line), buffer.lineEnd(line)];
  const text = buffer.slice(start, Math.min(end, start + LONGEST_HEADER));
  const first = start + text.length - text.trimStart().length;
  const { body, start: chunkStart } = analysis.chunkAt(first);
  // A custom parser may complain at the token after its op.
  const floor = Math.max(chunkStart, buffer.lineStart(Math.max(0, line - MOST_COMMENT_LINES)));
  const previous = endOfPreviousToken(buffer, first, floor).start;
  if (previous === first && floor > chunkStart) return false;
  const before = itemAt(body, previous);
  if (before instanceof Operation && before.form !== 'generic' && !isChecked(before, buffer)) return false;
  return (
    mentionsOnlyKnown(text) && [first, start + text.length].every((offset) => isChecked(itemAt(body, offset), buffer))
  );
}

function onlyVerifies(stage: readonly Word[]): boolean {
  return stage[0]?.text === 'FileCheck' || stage.every(({ text }) => PLAIN_WORD.test(text));
}

function isChecked(item: Item | undefined, buffer: TextBuffer): boolean {
  if (!item?.region) return true;
  if (item instanceof FileMetadata) return false;
  const op = item instanceof Operation ? item : undefined;
  const definition = op?.definition as RegisteredOp | undefined;
  // A broken op has no more to say than its syntax error.
  if (!item.syntaxError) {
    if (op && !(op.isParsed && definition?.isFullyVerified && COMPLETE_DIALECTS.has(definition.dialect))) return false;
    const [start, end] = [item.start, item.end];
    const body = op?.regions.find(({ length }) => length > 0);
    if (!mentionsOnlyKnown(buffer.slice(start, Math.min(body?.start ?? end, start + LONGEST_HEADER)))) return false;
  }
  return isChecked(item.region.owner, buffer);
}

function mentionsOnlyKnown(text: string): boolean {
  return [...text.matchAll(DIALECT_MENTION)].every(([, sigilled, named]) => COMPLETE_DIALECTS.has(sigilled ?? named));
}
