import type { Edit } from '../../features/fixes/fix';
import type { ClientCapabilities, WorkspaceEdit } from '../wire/protocol';
import type { Document } from '../workspace/document';

/** Makes edits in the form that a client takes: tied to the document's version where it can check that. */
export function workspaceEditsFor(client: ClientCapabilities['workspace']) {
  return (document: Document, edits: readonly Edit[]): WorkspaceEdit => {
    const { uri, version } = document;
    const converted = edits.map((edit) => ({ range: document.rangeOf(edit), newText: edit.text }));
    return client?.workspaceEdit?.documentChanges
      ? { documentChanges: [{ textDocument: { uri, version }, edits: converted }] }
      : { changes: { [uri]: converted } };
  };
}
