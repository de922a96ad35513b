/** Connects each feature to its request, in the form that the client can show. */
import {
  type ClientCapabilities,
  type Connection,
  type DocumentSymbol,
  type Location,
  MarkupKind,
  type ServerCapabilities,
  type SymbolInformation,
  SymbolKind,
} from 'vscode-languageserver/node';
import type { OffsetRange } from '../analysis/diagnostic';
import { hoverAt } from '../features/hover';
import { definitionAt, referencesAt } from '../features/navigation';
import { type FlatEntry, findSymbols, flatten, type OutlineEntry, outline } from '../features/outline';
import type { Document } from './document';
import { markup } from './markup';
import type { Requests } from './requests';

/** Only kinds of the protocol's first version, which every client knows. */
const SYMBOL_KINDS: Record<OutlineEntry['kind'], SymbolKind> = {
  module: SymbolKind.Module,
  kernel: SymbolKind.Function,
  function: SymbolKind.Function,
  global: SymbolKind.Variable,
  other: SymbolKind.Constant,
};

export function serveFeatures(
  connection: Connection,
  requests: Requests,
  { textDocument: client }: ClientCapabilities,
): ServerCapabilities {
  const hoverFormat = client?.hover?.contentFormat?.[0] ?? MarkupKind.PlainText;
  connection.onHover(
    requests.atPosition((document, offset) => {
      const hover = hoverAt(document.analysis, offset);
      return hover && { contents: markup(hover.paragraphs, hoverFormat), range: document.rangeOf(hover.range) };
    }),
  );
  connection.onDefinition(
    requests.atPosition((document, offset) => {
      const range = definitionAt(document.analysis, offset);
      return range && [locationOf(document, range)];
    }),
  );
  connection.onReferences(
    requests.atPosition((document, offset, { context }) =>
      referencesAt(document.analysis, offset, context.includeDeclaration).map((range) => locationOf(document, range)),
    ),
  );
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
  return {
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    documentSymbolProvider: true,
    workspaceSymbolProvider: true,
  };
}

function locationOf(document: Document, range: OffsetRange): Location {
  return { uri: document.uri, range: document.rangeOf(range) };
}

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
  return { name, kind: SYMBOL_KINDS[kind], containerName: container, location: locationOf(document, range) };
}
