/** Shows what a compiler prints for a file beside it, as a read-only MLIR document that follows the file's saves. */
import {
  CancellationTokenSource,
  commands,
  type Disposable,
  EventEmitter,
  type Memento,
  ProgressLocation,
  TabInputText,
  type TextDocument,
  Uri,
  ViewColumn,
  window,
  workspace,
} from 'vscode';
import { OUTPUT_REQUEST, type Output, type OutputParams, SHOW_OUTPUT_COMMAND } from '../../shared/messages';
import { OUTPUT_SCHEME } from '../../shared/settings';
import { activeMlirEditor, withoutIcons } from './active-editor';
import { findAgain, type RunLine, runLinesIn } from './run-lines';
import type { Server } from './server';

const PIPELINE_KEY = 'lastPipeline';
/** A link or a restored tab can open any URI, so opening one never runs a program. */
const NOT_RUN = '// Nothing has run yet. Show the output again from its file.\n';

interface View {
  readonly uri: Uri;
  readonly params: OutputParams;
  /** Edits move it, so `params.line` holds only at first. */
  runLine?: RunLine;
  text?: string;
  running?: CancellationTokenSource;
}

export function registerOutputView(server: Server, state: Memento): Disposable[] {
  const views = new OutputViews(server);
  const showRunLine = async (dumpsPasses: boolean): Promise<void> => {
    const { document, selection } = activeMlirEditor();
    const runLine = await chooseRunLine(document, selection.active.line);
    if (runLine) await views.show({ ...about(document), line: runLine.line, dumpsPasses });
  };
  return [
    views,
    commands.registerCommand(SHOW_OUTPUT_COMMAND, (params?: OutputParams) =>
      params?.textDocument ? views.show(params) : showRunLine(false),
    ),
    commands.registerCommand('mlirGpu.dumpPasses', () => showRunLine(true)),
    commands.registerCommand('mlirGpu.showReproducerOutput', () =>
      views.show({ ...about(activeMlirEditor().document), isReproducer: true }),
    ),
    commands.registerCommand('mlirGpu.showPipelineOutput', async () => {
      const { document } = activeMlirEditor();
      const pipeline = await window.showInputBox({
        prompt: 'The passes to run on this file',
        placeHolder: 'builtin.module(cse), or --cse --canonicalize',
        value: state.get(PIPELINE_KEY),
      });
      if (!pipeline?.trim()) return;
      await state.update(PIPELINE_KEY, pipeline);
      await views.show({ ...about(document), pipeline });
    }),
  ];
}

class OutputViews implements Disposable {
  private readonly views = new Map<string, View>();
  private readonly changed = new EventEmitter<Uri>();
  private readonly subscriptions: Disposable[] = [
    this.changed,
    workspace.registerTextDocumentContentProvider(OUTPUT_SCHEME, {
      onDidChange: this.changed.event,
      provideTextDocumentContent: (uri) => this.views.get(uri.toString())?.text ?? NOT_RUN,
    }),
    workspace.onDidSaveTextDocument((document) => this.refresh(document)),
    window.tabGroups.onDidChangeTabs(({ closed }) => {
      for (const { input } of closed) {
        // A tab that moves to another group closes too.
        if (input instanceof TabInputText && !groupOf(input.uri))
          this.views.get(input.uri.toString())?.running?.cancel();
      }
    }),
    // A change of language closes a document too.
    workspace.onDidCloseTextDocument(({ uri }) => {
      if (!groupOf(uri) && !this.views.get(uri.toString())?.running) this.views.delete(uri.toString());
    }),
  ];

  constructor(private readonly server: Server) {}

  async show(params: OutputParams): Promise<void> {
    const source = await workspace.openTextDocument(Uri.parse(params.textDocument.uri));
    const { line } = params;
    const runLine = line === undefined ? undefined : runLinesIn(source.getText()).find(({ last }) => line <= last);
    const view: View = { uri: uriOf(source.uri, params, runLine), params, runLine };
    const earlier = this.views.get(view.uri.toString());
    earlier?.running?.cancel();
    view.text = earlier?.text;
    this.views.set(view.uri.toString(), view);
    const options = { location: ProgressLocation.Notification, title: 'Running the compiler', cancellable: true };
    const text = await window.withProgress(options, (_, token) => {
      token.onCancellationRequested(() => view.running?.cancel());
      return this.run(view);
    });
    if (text === undefined) return;
    this.set(view, text);
    const viewColumn = groupOf(view.uri) ?? ViewColumn.Beside;
    await window.showTextDocument(view.uri, { viewColumn, preview: false, preserveFocus: true });
  }

  dispose(): void {
    for (const view of this.views.values()) view.running?.cancel();
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private refresh(source: TextDocument): void {
    for (const view of this.views.values()) {
      // VS Code keeps a document for minutes after its tab has closed.
      if (view.params.textDocument.uri !== source.uri.toString() || !groupOf(view.uri)) continue;
      if (view.runLine) {
        const moved = findAgain(view.runLine, runLinesIn(source.getText()));
        if (!moved) {
          view.running?.cancel();
          this.set(view, '// The RUN line of this output is gone.\n');
          continue;
        }
        view.runLine = moved;
      }
      this.run(view).then(
        (text) => text !== undefined && this.set(view, text),
        (error: Error) => this.set(view, `${error.message.replace(/^/gm, '// ')}\n`),
      );
    }
  }

  /** Gives nothing if it is cancelled, or a later run overtakes it. */
  private async run(view: View): Promise<string | undefined> {
    view.running?.cancel();
    const running = new CancellationTokenSource();
    view.running = running;
    const { token } = running;
    try {
      const client = await this.server.ready();
      const params: OutputParams = { ...view.params, line: view.runLine?.line };
      const { text } = await client.sendRequest<Output>(OUTPUT_REQUEST, params, token);
      return token.isCancellationRequested ? undefined : text;
    } catch (error) {
      if (token.isCancellationRequested) return undefined;
      throw error;
    } finally {
      if (view.running === running) view.running = undefined;
    }
  }

  private set(view: View, text: string): void {
    view.text = text;
    this.changed.fire(view.uri);
  }
}

/** The RUN line at the cursor, the only one, or the one that the user picks. */
async function chooseRunLine(document: TextDocument, cursor: number): Promise<RunLine | undefined> {
  const runLines = runLinesIn(document.getText());
  if (runLines.length === 0) throw new Error('This file has no RUN line. Try "MLIR GPU: Show Output of Pipeline".');
  const plain =
    runLines.length === 1 ? runLines[0] : runLines.find(({ line, last }) => line <= cursor && cursor <= last);
  if (plain) return plain;
  const items = runLines.map((run) => ({ run, label: withoutIcons(run.command), description: `line ${run.line + 1}` }));
  return (await window.showQuickPick(items, { placeHolder: 'The RUN line to run' }))?.run;
}

function about({ uri }: TextDocument): OutputParams {
  return { textDocument: { uri: uri.toString() } };
}

function groupOf(uri: Uri): ViewColumn | undefined {
  const shows = (input: unknown): boolean => input instanceof TabInputText && input.uri.toString() === uri.toString();
  return window.tabGroups.all.find(({ tabs }) => tabs.some(({ input }) => shows(input)))?.viewColumn;
}

/** The last part is the tab's title, and its ending gives the language. */
function uriOf(source: Uri, { pipeline, isReproducer, dumpsPasses }: OutputParams, runLine: RunLine | undefined): Uri {
  const origin = isReproducer ? 'reproducer' : pipeline ? 'pipeline' : `RUN ${(runLine?.index ?? 0) + 1}`;
  const path = `${source.path.replace(/\.\w+$/, '')} (${dumpsPasses ? 'passes' : 'output'} of ${origin}).mlir`;
  return Uri.from({ scheme: OUTPUT_SCHEME, path, query: source.toString() });
}
