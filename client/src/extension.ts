/** The VS Code extension: starts the bundled server for MLIR documents. */
import { type ExtensionContext, Uri, workspace } from 'vscode';
import { DidChangeConfigurationNotification, LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { LANGUAGE_ID, SETTINGS_SECTION } from '../../shared/settings';
import { registerBytecodeView } from './bytecode-view';
import { resolveCompiler } from './compiler-path';
import { registerShowLaunches } from './launches';

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  // As a module, the server runs on the editor's own Node.
  const module = context.asAbsolutePath(context.extension.packageJSON.bin['mlir-gpu-lsp']);
  client = new LanguageClient(
    'mlirGpu',
    'MLIR GPU',
    { module, transport: TransportKind.stdio },
    {
      // With no scheme, so that untitled, remote and diff buffers are served too.
      documentSelector: [{ language: LANGUAGE_ID }],
      middleware: { workspace: { configuration: ({ items }) => items.map(({ scopeUri }) => settingsFor(scopeUri)) } },
    },
  );
  context.subscriptions.push(
    ...registerBytecodeView(client),
    registerShowLaunches(client),
    workspace.onDidGrantWorkspaceTrust(() =>
      client?.sendNotification(DidChangeConfigurationNotification.type, { settings: null }),
    ),
  );
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}

function settingsFor(scopeUri: string | undefined): object {
  const scope = scopeUri === undefined ? undefined : Uri.parse(scopeUri);
  const section = workspace.getConfiguration(undefined, scope).get<Record<string, unknown>>(SETTINGS_SECTION, {});
  if (typeof section.mlirOpt !== 'string') return section;
  const folder = workspace.isTrusted && scope ? workspace.getWorkspaceFolder(scope) : undefined;
  return { ...section, mlirOpt: resolveCompiler(section.mlirOpt, folder?.uri.fsPath) };
}
