/** The VS Code extension: starts the bundled server for MLIR documents. */
import type { ExtensionContext } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { LANGUAGE_ID } from '../../shared/settings';

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  // As a module, the server runs on the editor's own Node.
  const module = context.asAbsolutePath(context.extension.packageJSON.bin['mlir-gpu-lsp']);
  client = new LanguageClient(
    'mlirGpu',
    'MLIR GPU',
    { module, transport: TransportKind.stdio },
    // With no scheme, so that untitled, remote and diff buffers are served too.
    { documentSelector: [{ language: LANGUAGE_ID }] },
  );
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
