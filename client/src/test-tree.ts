/** The Testing view's tree: folders, the lit tests in them, and the chunks of those that are open. */
import { posix } from 'node:path';
import {
  type Disposable,
  FileType,
  Range,
  type TestController,
  type TestItem,
  type TestItemCollection,
  type TextDocument,
  Uri,
  workspace,
} from 'vscode';
import type { CodeLens } from 'vscode-languageclient/node';
import { RUN_TEST_COMMAND, type RunTestParams } from '../../shared/messages';
import { FILE_EXTENSIONS, LANGUAGE_ID } from '../../shared/settings';
import { withoutIcons } from './active-editor';
import { isLitTest } from './run-lines';
import type { Server } from './server';

const FILES = `**/*{${FILE_EXTENSIONS.join(',')}}`;
/** Others, such as the old side of a diff, are only copies of a test. */
const SCHEMES = ['file', 'untitled'];
/** In milliseconds, after the last keystroke. */
const PAUSE = 500;
/** In bytes. A larger file is a dump or a model, and is listed only once it is open. */
const LARGEST_READ = 4 << 20;

export class TestTree implements Disposable {
  private readonly files = new Map<string, TestItem>();
  private readonly timers = new Map<TextDocument, NodeJS.Timeout>();
  private readonly subscriptions: Disposable[] = [
    workspace.onDidOpenTextDocument((document) => this.readSoon(document)),
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length === 0) return;
      const item = this.files.get(document.uri.toString());
      if (item) this.controller.invalidateTestResults(item);
      this.readSoon(document);
    }),
    workspace.onDidCloseTextDocument(({ uri }) => {
      if (!this.files.has(uri.toString())) return;
      if (workspace.getWorkspaceFolder(uri)) void this.readFile(uri);
      else this.remove(uri);
    }),
  ];
  private isWatching = false;

  constructor(
    private readonly controller: TestController,
    private readonly server: Server,
  ) {
    // VS Code calls these only once the user looks at the tests.
    controller.resolveHandler = () => this.discover();
    controller.refreshHandler = () => this.discover();
    for (const document of workspace.textDocuments) this.readSoon(document);
  }

  isFile(item: TestItem): boolean {
    return this.files.has(item.id);
  }

  /** A file's item, or that of its chunk at `line`. */
  async itemAt({ uri, line }: RunTestParams): Promise<TestItem | undefined> {
    const document = await workspace.openTextDocument(Uri.parse(uri));
    await this.readDocument(document);
    const file = this.files.get(document.uri.toString());
    return line === undefined || file?.children.size === 0 ? file : file && chunkAt(file, line);
  }

  /** Brings the chunks up to date with edits that are still waiting for a pause. */
  async settle(): Promise<void> {
    await Promise.all([...this.timers.keys()].map((document) => this.readDocument(document)));
  }

  dispose(): void {
    for (const timer of this.timers.values()) clearTimeout(timer);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private async discover(): Promise<void> {
    if (!this.isWatching) {
      this.isWatching = true;
      const watcher = workspace.createFileSystemWatcher(FILES);
      // A folder that is deleted gives one event, under its own name.
      const deletions = workspace.createFileSystemWatcher('**', true, true);
      this.subscriptions.push(
        watcher,
        deletions,
        watcher.onDidCreate((uri) => this.readFile(uri)),
        watcher.onDidChange((uri) => this.readFile(uri)),
        deletions.onDidDelete((uri) => {
          const gone = `${uri}/`;
          for (const id of this.files.keys()) if (`${id}/`.startsWith(gone)) this.remove(Uri.parse(id));
        }),
        workspace.onDidChangeWorkspaceFolders(() => this.discover()),
      );
    }
    for (const uri of await workspace.findFiles(FILES)) await this.readFile(uri);
  }

  private async readFile(uri: Uri): Promise<void> {
    const open = workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
    if (open?.languageId === LANGUAGE_ID) return this.readSoon(open);
    try {
      const { size, type } = await workspace.fs.stat(uri);
      const isReadable = type & FileType.File && size <= LARGEST_READ;
      if (isReadable && isLitTest(new TextDecoder().decode(await workspace.fs.readFile(uri))))
        this.fileItem(uri).children.replace([]);
      else this.remove(uri);
    } catch {
      this.remove(uri);
    }
  }

  private readSoon(document: TextDocument): void {
    if (document.languageId !== LANGUAGE_ID) return;
    clearTimeout(this.timers.get(document));
    this.timers.set(
      document,
      setTimeout(() => this.readDocument(document), PAUSE),
    );
  }

  private async readDocument(document: TextDocument): Promise<void> {
    clearTimeout(this.timers.get(document));
    this.timers.delete(document);
    const { uri, version } = document;
    if (document.isClosed || !SCHEMES.includes(uri.scheme)) return;
    if (!isLitTest(document.getText())) return this.remove(uri);
    const file = this.fileItem(uri);
    // The server knows how the RUN lines split the file, and gives each chunk a lens.
    const lenses = await this.server.ask<CodeLens>('textDocument/codeLens', document).catch(() => []);
    if (document.isClosed || document.version !== version) return;
    const lines = lenses.flatMap(({ command }) =>
      command?.command === RUN_TEST_COMMAND ? ((command.arguments as RunTestParams[])[0].line ?? []) : [],
    );
    const chunks = lines.map((line, index) => {
      const last = (lines[index + 1] ?? document.lineCount) - 1;
      const range = new Range(line, 0, last, document.lineAt(last).text.length);
      const id = `chunk ${index + 1}`;
      const chunk = file.children.get(id) ?? this.controller.createTestItem(id, id, uri);
      chunk.label = withoutIcons(/^[^/\n]*?(@[\w$.-]+)/m.exec(document.getText(range))?.[1] ?? id);
      chunk.range = range;
      return chunk;
    });
    file.children.replace(chunks);
  }

  private fileItem(uri: Uri): TestItem {
    const item = this.itemFor(uri);
    item.range ??= new Range(0, 0, 0, 0);
    this.files.set(item.id, item);
    return item;
  }

  /** Makes the items of its folders too, up to the workspace's. */
  private itemFor(uri: Uri): TestItem {
    const id = uri.toString();
    const root = workspace.getWorkspaceFolder(uri);
    const isTop = !root || root.uri.path.length >= uri.path.length;
    const siblings = isTop ? this.controller.items : this.itemFor(Uri.joinPath(uri, '..')).children;
    const known = siblings.get(id);
    if (known) return known;
    const item = this.controller.createTestItem(id, withoutIcons(posix.basename(uri.path)), uri);
    siblings.add(item);
    return item;
  }

  /** Takes with it each folder that it leaves empty. */
  private remove(uri: Uri): void {
    let item = this.files.get(uri.toString());
    this.files.delete(uri.toString());
    while (item) {
      const { parent }: TestItem = item;
      (parent?.children ?? this.controller.items).delete(item.id);
      item = parent?.children.size === 0 ? parent : undefined;
    }
  }
}

export function itemsOf(collection: TestItemCollection): TestItem[] {
  return [...collection].map(([, item]) => item);
}

/** The lines above the first chunk's lens belong to it. */
export function chunkAt(file: TestItem, line: number): TestItem | undefined {
  const chunks = itemsOf(file.children).sort((a, b) => (a.range?.start.line ?? 0) - (b.range?.start.line ?? 0));
  return chunks.find(({ range }) => range && line <= range.end.line);
}
