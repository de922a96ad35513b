/** The requests that rewrite a document: rename and formatting. */

import type { OffsetRange } from '../../analysis/diagnostic';
import { formatEdits } from '../../features/format/format';
import { prepareRename, rename } from '../../features/rename';
import { Refusal } from '../../features/rename/renaming';
import { type FormattingOptions, LSPErrorCodes, ResponseError, type TextEdit } from '../wire/protocol';
import type { Document } from '../workspace/document';
import { workspaceEditsFor } from './conversions';
import type { ServeFeature } from './requests';

export const serveRename: ServeFeature = (connection, requests, { textDocument: client, workspace }) => {
  const workspaceEdit = workspaceEditsFor(workspace);
  connection.onPrepareRename(
    requests.atPosition((document, offset) =>
      document.rangeOf(explained(() => prepareRename(document.analysis, offset))),
    ),
  );
  connection.onRenameRequest(
    requests.atPosition((document, offset, { newName }) =>
      explained(() => workspaceEdit(document, rename(document.analysis, offset, newName))),
    ),
  );
  return { renameProvider: client?.rename?.prepareSupport ? { prepareProvider: true } : true };
};

/** Editors show the message of a request that failed. */
function explained<Result>(attempt: () => Result): Result {
  try {
    return attempt();
  } catch (error) {
    throw error instanceof Refusal ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
  }
}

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
