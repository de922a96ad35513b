/** Symbols of open documents as they are typed, and of other files as they are on disk. */

import { join, sep } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { bestMatches, matcherFor } from '../../features/navigation/symbol-search';
import { findSymbols } from '../../features/structure/outline';
import { host } from '../../text/host';
import type { SymbolInformation, WorkspaceSymbolParams } from '../wire/protocol';
import { pathOf } from '../workspace/workspace-folders';
import type { ServeFeature } from './requests';
import { SymbolIndex } from './symbol-index';
import { flatSymbol } from './symbols';

const MOST_RESULTS = 500;
/** How long a query waits for the index. After that it gets what is known, and indexing goes on. */
const PATIENCE_MS = 500;
/** Indexing rests this long after an edit, since another is likely to follow. */
const TYPING_PAUSE_MS = 250;

export const serveWorkspaceSymbols: ServeFeature = (connection, requests) => {
  const { documents, folders, scheduler } = requests.workspace;
  let quietFrom = 0;
  documents.onDidChangeContent(() => {
    quietFrom = host.now() + TYPING_PAUSE_MS;
  });
  const index = new SymbolIndex(() => scheduler.isBusy || host.now() < quietFrom);
  const inOpenDocuments = requests.onWorkspace((document, { query }: WorkspaceSymbolParams) =>
    bestMatches(findSymbols(document.analysis, query), query, MOST_RESULTS).map((entry) =>
      flatSymbol(document, entry, entry.nameRange),
    ),
  );

  const inOtherFiles = (query: string): SymbolInformation[] => {
    const matches = matcherFor(query);
    const open = new Set(documents.keys().map(pathOf));
    // A pass that is still running may hold files of a folder that has been removed.
    const roots = folders.paths.map((folder) => join(folder, sep));
    return [...index.files]
      .filter(([path]) => !open.has(path) && roots.some((root) => path.startsWith(root)))
      .flatMap(([, { symbols }]) => symbols.filter(({ name }) => matches(name)));
  };

  connection.onWorkspaceSymbol(async (params, token) => {
    await Promise.race([index.refresh(folders.paths), setTimeout(PATIENCE_MS, undefined, { ref: false })]);
    const found = (await inOpenDocuments(params, token)) ?? [];
    return bestMatches([...found, ...inOtherFiles(params.query)], params.query, MOST_RESULTS);
  });
  return {
    workspaceSymbolProvider: true,
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
};
