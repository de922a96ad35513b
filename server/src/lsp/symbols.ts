import { type DocumentSymbol, type SymbolInformation, SymbolKind } from 'vscode-languageserver/node';
import type { OffsetRange } from '../analysis/diagnostic';
import { type FlatEntry, findSymbols, flatten, type OutlineEntry, outline } from '../features/outline';
import type { Document } from './document';
import type { ServeFeature } from './feature';

/** Only kinds of the protocol's first version, which every client knows. */
const SYMBOL_KINDS: Record<OutlineEntry['kind'], SymbolKind> = {
  pass: SymbolKind.Namespace,
  module: SymbolKind.Module,
  kernel: SymbolKind.Function,
  function: SymbolKind.Function,
  global: SymbolKind.Variable,
  other: SymbolKind.Constant,
};

export const serveSymbols: ServeFeature = (connection, requests, { textDocument: client }) => {
  connection.onDocumentSymbol(
    requests.onDocument((document) => {
      const entries = outline(document.analysis);
      return client?.documentSymbol?.hierarchicalDocumentSymbolSupport
        ? entries.map((entry) => nestedSymbol(document, entry))
        : flatten(entries).map((entry) => flatSymbol(document, entry, entry.range));
    }),
  );
  connection.onWorkspaceSymbol(
    requests.onWorkspace((document, { query }) =>
      findSymbols(document.analysis, query).map((entry) => flatSymbol(document, entry, entry.nameRange)),
    ),
  );
  return { documentSymbolProvider: true, workspaceSymbolProvider: true };
};

function nestedSymbol(document: Document, entry: OutlineEntry): DocumentSymbol {
  return {
    name: entry.name,
    detail: entry.detail,
    kind: SYMBOL_KINDS[entry.kind],
    range: document.rangeOf(entry.range),
    selectionRange: document.rangeOf(entry.nameRange),
    children: entry.children.map((child) => nestedSymbol(document, child)),
  };
}

function flatSymbol(document: Document, { name, kind, container }: FlatEntry, range: OffsetRange): SymbolInformation {
  return { name, kind: SYMBOL_KINDS[kind], containerName: container, location: document.locationOf(range) };
}
