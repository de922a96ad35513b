import type { OffsetRange } from '../../analysis/diagnostic';
import { formatEdits } from '../../features/format/format';
import type { FormattingOptions, TextEdit } from '../wire/protocol';
import type { Document } from '../workspace/document';
import type { ServeFeature } from './feature';

export const serveFormatting: ServeFeature = (connection, requests) => {
  connection.onDocumentFormatting(requests.onSameText((document, { options }) => editsOf(document, options)));
  connection.onDocumentRangeFormatting(
    requests.inRange((document, range, { options }) => editsOf(document, options, range)),
  );
  return { documentFormattingProvider: true, documentRangeFormattingProvider: true };
};

function editsOf(document: Document, { tabSize, insertSpaces }: FormattingOptions, range?: OffsetRange): TextEdit[] {
  const options = tabSize > 0 ? { tabSize, insertSpaces } : undefined;
  return formatEdits(document.analysis, options, range).map((edit) => ({
    range: document.rangeOf(edit),
    newText: edit.text,
  }));
}
