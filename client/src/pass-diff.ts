/** The command that shows what a pass changed, in the diff editor. */
import { commands, type Disposable, Uri, window, workspace } from 'vscode';
import type { Range } from 'vscode-languageclient/node';
import { COMPARE_PASS_REQUEST, PASSES_REQUEST, type Pass, type PassComparison } from '../../shared/messages';
import { activeMlirEditor, withoutIcons } from './active-editor';
import type { Server } from './server';

/** The scheme of each side of a pass diff. */
export const PASS_SCHEME = 'mlir-pass';

type Dump = Pass<Range>;

/** What a side's URI holds. The version keeps VS Code from reusing the text of a dump that has changed. */
interface Query {
  readonly uri: string;
  readonly version: number;
  readonly line: number;
  readonly side: keyof PassComparison;
}

export function registerPassDiff(server: Server): Disposable[] {
  return [
    commands.registerCommand('mlirGpu.comparePass', () => comparePass(server)),
    workspace.registerTextDocumentContentProvider(PASS_SCHEME, {
      provideTextDocumentContent: async ({ query }) => {
        const { uri, line, side }: Query = JSON.parse(query);
        // A diff that is restored with the window may come before its dump.
        await workspace.openTextDocument(Uri.parse(uri));
        return (await comparisonAt(server, uri, line))?.[side].text;
      },
    }),
  ];
}

async function comparePass(server: Server): Promise<void> {
  const { document, selection } = activeMlirEditor();
  const passes = (await server.ask<Dump>(PASSES_REQUEST, document)).filter((pass) => pass.hasChanged !== undefined);
  if (passes.length === 0) {
    const message = 'This file has no two passes to compare. Open the output of mlir-opt --mlir-print-ir-after-all.';
    return void window.showInformationMessage(message);
  }
  const cursor = selection.active.line;
  const pass =
    passes.find(({ range }) => range.start.line <= cursor && cursor <= range.end.line) ?? (await pick(passes));
  if (!pass) return;
  const place = { uri: document.uri.toString(), version: document.version, line: pass.range.end.line };
  const sides = await comparisonAt(server, place.uri, place.line);
  if (!sides) return;
  // The ending gives the language.
  const uriOf = (side: Query['side']): Uri =>
    Uri.from({ scheme: PASS_SCHEME, path: `/${sides[side].title}.mlir`, query: JSON.stringify({ ...place, side }) });
  const title = `${sides.before.title} ↔ ${sides.after.title}`;
  await commands.executeCommand('vscode.diff', uriOf('before'), uriOf('after'), title);
}

async function comparisonAt(server: Server, uri: string, line: number): Promise<PassComparison | null> {
  const client = await server.ready();
  return client.sendRequest(COMPARE_PASS_REQUEST, { textDocument: { uri }, position: { line, character: 0 } });
}

async function pick(passes: readonly Dump[]): Promise<Dump | undefined> {
  const items = passes.map((pass) => {
    const { target, range } = pass;
    const parts = [
      target?.name,
      target?.symbol && `@${target.symbol}`,
      `line ${range.start.line + 1}`,
      !pass.hasChanged && '(no change)',
    ];
    return { pass, label: withoutIcons(titleOf(pass)), description: withoutIcons(parts.filter(Boolean).join(' ')) };
  });
  const options = { placeHolder: 'The pass whose changes to show', matchOnDescription: true };
  return (await window.showQuickPick(items, options))?.pass;
}

function titleOf({ when, name, hasFailed }: Dump): string {
  return `${when === 'before' ? 'Before' : 'After'} ${name}${hasFailed ? ' (failed)' : ''}`;
}
