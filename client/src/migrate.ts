/** "Migrate File to LLVM…": asks for a release, applies the server's edits, and lists what is left. */
import { Range, WorkspaceEdit, window, workspace } from 'vscode';
import { MIGRATE_REQUEST, type MigratedFile } from '../../shared/messages';
import type { Server } from './server';

export async function migrateFile(server: Server, values: readonly (string | number)[]): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (!document) return;
  const releases = values.filter((value) => typeof value === 'number').reverse();
  const choice = await window.showQuickPick(
    releases.slice(0, -1).map((to) => ({ label: `LLVM ${to}`, to })),
    { title: 'Migrate File to LLVM Release' },
  );
  if (!choice) return;
  const client = await server.ready();
  const { version, uri } = document;
  const params = { textDocument: { uri: uri.toString() }, to: choice.to };
  const result = await client.sendRequest<MigratedFile<Range> | null>(MIGRATE_REQUEST, params);
  if (!result || document.version !== version)
    return void window.showWarningMessage('The file was not migrated: it changed meanwhile, or it is not MLIR.');
  const edit = new WorkspaceEdit();
  edit.set(uri, await client.protocol2CodeConverter.asTextEdits(result.edits));
  if (!(await workspace.applyEdit(edit))) return void window.showWarningMessage('The file could not be edited.');
  const { left, edits } = result;
  if (left.length === 0)
    return void window.showInformationMessage(
      `${edits.length > 0 ? 'Migrated to' : 'Already valid in'} ${choice.label}.`,
    );
  const picked = await window.showQuickPick(
    left.map(({ line, reason }) => ({ label: `Line ${line + 1}`, detail: reason, line })),
    { title: `Left to Port to ${choice.label}`, matchOnDetail: true },
  );
  if (picked) await window.showTextDocument(document, { selection: new Range(picked.line, 0, picked.line, 0) });
}
