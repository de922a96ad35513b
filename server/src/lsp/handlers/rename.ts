import { prepareRename, rename } from '../../features/rename';
import { Refusal } from '../../features/rename/renaming';
import { LSPErrorCodes, ResponseError } from '../wire/protocol';
import { workspaceEditsFor } from './conversions';
import type { ServeFeature } from './feature';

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
