/** Shows a bytecode file as a read-only MLIR document. */
import {
  type CustomDocument,
  type Disposable,
  EventEmitter,
  type Tab,
  TabInputText,
  Uri,
  window,
  workspace,
} from 'vscode';
import { BYTECODE_TEXT_REQUEST, type BytecodeText, type BytecodeTextParams } from '../../shared/messages';
import type { Server } from './server';

const VIEW_TYPE = 'mlirGpu.bytecode';
const SCHEME = 'mlir-bytecode';

export function registerBytecodeView(server: Server): Disposable[] {
  const changed = new EventEmitter<Uri>();
  const refresh = (): void => {
    for (const { uri } of workspace.textDocuments) if (uri.scheme === SCHEME) changed.fire(uri);
  };
  // VS Code keeps a closed document's text for minutes, while its file or the compiler may change unseen.
  const closed = new Set<string>();
  const watcher = workspace.createFileSystemWatcher('**/*.mlirbc');
  return [
    changed,
    watcher,
    watcher.onDidChange((file) => changed.fire(textUri(file))),
    watcher.onDidCreate((file) => changed.fire(textUri(file))),
    watcher.onDidDelete((file) => changed.fire(textUri(file))),
    window.tabGroups.onDidChangeTabs((tabs) => {
      for (const uri of textUrisOf(tabs.closed)) closed.add(uri.toString());
      for (const uri of textUrisOf(tabs.opened)) if (closed.delete(uri.toString())) changed.fire(uri);
    }),
    workspace.onDidGrantWorkspaceTrust(refresh),
    workspace.onDidChangeConfiguration(
      (event) => ['mlirGpu.mlirOpt', 'mlirGpu.enable'].some((key) => event.affectsConfiguration(key)) && refresh(),
    ),
    workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent: (uri, token) =>
        server
          .ready()
          .then((client) =>
            client.sendRequest<BytecodeText>(
              BYTECODE_TEXT_REQUEST,
              { uri: uri.query } satisfies BytecodeTextParams,
              token,
            ),
          )
          .then(
            ({ text }) => text,
            (error: Error) => asComment(error.message),
          ),
    }),
    // A binary file reaches an extension only through a custom editor, which here gives way to the text at once.
    window.registerCustomEditorProvider(VIEW_TYPE, {
      openCustomDocument: (uri: Uri): CustomDocument => ({ uri, dispose: (): void => undefined }),
      async resolveCustomEditor({ uri }, panel): Promise<void> {
        // Opening the file prints it again, also where its text is still open.
        closed.delete(textUri(uri).toString());
        changed.fire(textUri(uri));
        await window.showTextDocument(textUri(uri), { viewColumn: panel.viewColumn, preview: false });
        // The panel must outlive this call.
        setTimeout(() => panel.dispose());
      },
    }),
  ];
}

/** The ending gives the document its language. */
function textUri(file: Uri): Uri {
  return Uri.from({ scheme: SCHEME, path: `${file.path}.mlir`, query: file.toString() });
}

function textUrisOf(tabs: readonly Tab[]): Uri[] {
  return tabs.flatMap(({ input }) => (input instanceof TabInputText && input.uri.scheme === SCHEME ? [input.uri] : []));
}

/** Wrapped, because the message starts with a path and ends with what to do. */
function asComment(message: string): string {
  return `${message.replace(/(.{40,}?[:;]) /g, '$1\n').replace(/^/gm, '// ')}\n`;
}
