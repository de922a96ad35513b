import type { OffsetRange } from '../../analysis/diagnostic';
import { type FlatEntry, flatten, type OutlineEntry, outline } from '../../features/structure/outline';
import type { DocumentSymbol, SymbolInformation } from '../wire/protocol';
import type { Document } from '../workspace/document';
import { SYMBOL_KINDS } from './conversions';
import type { ServeFeature } from './requests';

export const serveSymbols: ServeFeature = (connection, requests, { textDocument: client }) => {
  connection.onDocumentSymbol(
    requests.onDocument((document) => {
      const entries = outline(document.analysis);
      return client?.documentSymbol?.hierarchicalDocumentSymbolSupport
        ? entries.map((entry) => nestedSymbol(document, entry))
        : flatten(entries).map((entry) => flatSymbol(document, entry, entry.range));
    }),
  );
  return { documentSymbolProvider: true };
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

export function flatSymbol(
  document: Document,
  { name, kind, container }: FlatEntry,
  range: OffsetRange,
): SymbolInformation {
  return { name, kind: SYMBOL_KINDS[kind], containerName: container, location: document.locationOf(range) };
}
