/** The requests about pass dumps. */

import { isAbsolute, normalize, sep } from 'node:path';
import {
  COMPARE_PASS_REQUEST,
  type DirectedParams,
  NEXT_CHANGE_REQUEST,
  OPS_FROM_LINE_REQUEST,
  PASSES_REQUEST,
  type Pass,
  type PassComparison,
  type PassSide,
  TRACE_OP_REQUEST,
} from '../../../../shared/messages';
import { changeIn, historyInSteps, nextChange, traceOp } from '../../features/dumps/history';
import { opsFromLine } from '../../features/dumps/places';
import { type Print, textOf } from '../../features/dumps/prints';
import { focusOf } from '../../features/ranges';
import { passesInSteps, titleOf } from '../../features/structure/passes';
import { encodeList } from '../wire/encoded-list';
import type { Range, TextDocumentPositionParams } from '../wire/protocol';
import { pathOf } from '../workspace/workspace-folders';
import type { ServeFeature } from './requests';

type Directed = TextDocumentPositionParams & DirectedParams;

export const servePasses: ServeFeature = (connection, requests) => {
  connection.onRequest(
    PASSES_REQUEST,
    requests.inSteps(function* (document) {
      return yield* encodeList(
        yield* passesInSteps(document.analysis),
        (pass): Pass<Range> => ({
          ...pass,
          range: document.rangeOf(pass.range),
          headerRange: document.rangeOf(pass.headerRange),
          bodyRange: document.rangeOf(pass.bodyRange),
        }),
      );
    }),
  );
  connection.onRequest(
    COMPARE_PASS_REQUEST,
    requests.atPositionAfter(historyInSteps, ({ analysis }, offset): PassComparison | undefined => {
      const change = changeIn(analysis, analysis.chunkAt(offset));
      const sideOf = (print: Print): PassSide => ({
        title: print.chunk.header ? titleOf(print.chunk.header) : 'Result',
        text: textOf(print, analysis.buffer),
      });
      return change && { before: sideOf(change.before), after: sideOf(change.after) };
    }),
  );
  connection.onRequest(
    NEXT_CHANGE_REQUEST,
    requests.atPositionAfter(historyInSteps, (document, offset, { direction }: Directed) => {
      const op = nextChange(document.analysis, offset, direction);
      return op ? [document.locationOf(focusOf(op))] : [];
    }),
  );
  connection.onRequest(
    TRACE_OP_REQUEST,
    requests.atPositionAfter(historyInSteps, (document, offset, { direction }: Directed) =>
      traceOp(document.analysis, offset, direction).map((op) => document.locationOf(focusOf(op))),
    ),
  );
  connection.onRequest(
    OPS_FROM_LINE_REQUEST,
    requests.onWorkspace((document, { textDocument, position }: TextDocumentPositionParams) => {
      const { chunks, buffer } = document.analysis;
      const path = pathOf(textDocument.uri);
      if (!path) return [];
      return chunks
        .flatMap((chunk) => opsFromLine(chunk, buffer, position.line + 1, (file) => mayName(file, path)))
        .map((op) => document.locationOf(focusOf(op)));
    }),
  );
  return {};
};

/** A relative name counts from the folder in which the compiler ran, which no dump records. */
function mayName(file: string, path: string): boolean {
  const name = normalize(file);
  return isAbsolute(name) ? name === path : path.endsWith(sep + name.replace(/^(?:\.\.[\\/])+/, ''));
}
