/** The requests about a document's shape: folds and selections. */

import { type Fold, foldsInSteps } from '../../features/structure/folding';
import { selectionsAt } from '../../features/structure/selection';
import { encodeList } from '../wire/encoded-list';
import { type FoldingRange, FoldingRangeKind, type SelectionRange } from '../wire/protocol';
import type { ServeFeature } from './requests';

const FOLD_KINDS: Record<Fold['kind'], FoldingRangeKind | undefined> = {
  chunk: FoldingRangeKind.Region,
  comment: FoldingRangeKind.Comment,
  code: undefined,
};

export const serveFolding: ServeFeature = (connection, requests, { textDocument: client }) => {
  const { rangeLimit: limit, lineFoldingOnly: wholeLines } = client?.foldingRange ?? {};
  connection.onFoldingRanges(
    requests.inSteps(function* (document) {
      const folds = yield* foldsInSteps(document.analysis, { limit, wholeLines });
      return yield* encodeList(folds, (fold): FoldingRange => {
        const lines = { startLine: fold.startLine, endLine: fold.endLine, kind: FOLD_KINDS[fold.kind] };
        if (wholeLines) return lines;
        const { start, end } = document.rangeOf(fold);
        return { ...lines, startCharacter: start.character, endCharacter: end.character };
      });
    }),
  );
  return { foldingRangeProvider: true };
};

export const serveSelection: ServeFeature = (connection, requests) => {
  connection.onSelectionRanges(
    requests.onDocument((document, { positions }) =>
      positions.map((position) => {
        const ranges = selectionsAt(document.analysis, document.offsetAt(position));
        const [whole, ...inner] = ranges.map((range) => document.rangeOf(range)).reverse();
        return inner.reduce<SelectionRange>((parent, range) => ({ range, parent }), { range: whole });
      }),
    ),
  );
  return { selectionRangeProvider: true };
};
