import { type Fold, foldsOf } from '../../features/structure/folding';
import { type FoldingRange, FoldingRangeKind } from '../wire/protocol';
import type { ServeFeature } from './feature';

const FOLD_KINDS: Record<Fold['kind'], FoldingRangeKind | undefined> = {
  chunk: FoldingRangeKind.Region,
  comment: FoldingRangeKind.Comment,
  code: undefined,
};

export const serveFolding: ServeFeature = (connection, requests, { textDocument: client }) => {
  const { rangeLimit: limit, lineFoldingOnly: wholeLines } = client?.foldingRange ?? {};
  connection.onFoldingRanges(
    requests.onDocument((document) =>
      foldsOf(document.analysis, { limit, wholeLines }).map((fold): FoldingRange => {
        const lines = { startLine: fold.startLine, endLine: fold.endLine, kind: FOLD_KINDS[fold.kind] };
        if (wholeLines) return lines;
        const { start, end } = document.rangeOf(fold);
        return { ...lines, startCharacter: start.character, endCharacter: end.character };
      }),
    ),
  );
  return { foldingRangeProvider: true };
};
