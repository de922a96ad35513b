import { type CallEdge, callableAt, incomingCalls, outgoingCalls } from '../../features/navigation/call-hierarchy';
import type { SymbolEntry } from '../../features/structure/outline';
import { type CallHierarchyItem, type CancellationToken, LSPErrorCodes, ResponseError } from '../wire/protocol';
import type { Document } from '../workspace/document';
import { SYMBOL_KINDS } from './conversions';
import type { ServeFeature } from './requests';

export const serveCallHierarchy: ServeFeature = ({ languages: { callHierarchy } }, requests) => {
  const follow =
    <Result>(
      find: typeof incomingCalls,
      convert: (item: CallHierarchyItem, edge: CallEdge, document: Document) => Result,
    ) =>
    ({ item }: { item: CallHierarchyItem }, token: CancellationToken) =>
      requests.atPosition((document, offset) => {
        // The view outlives edits, after which another function may stand in the item's place.
        if (item.data !== document.version && callableAt(document.analysis, offset)?.name !== item.name)
          throw new ResponseError(LSPErrorCodes.ContentModified, `'${item.name}' has moved`);
        return find(document.analysis, offset).map((edge) => convert(itemOf(document, edge.entry), edge, document));
      })({ textDocument: item, position: item.selectionRange.start }, token);

  callHierarchy.onPrepare(
    requests.atPosition((document, offset) => {
      const entry = callableAt(document.analysis, offset);
      return entry && [itemOf(document, entry)];
    }),
  );
  callHierarchy.onIncomingCalls(follow(incomingCalls, (from, edge, document) => ({ from, ...sites(document, edge) })));
  callHierarchy.onOutgoingCalls(follow(outgoingCalls, (to, edge, document) => ({ to, ...sites(document, edge) })));
  return { callHierarchyProvider: true };
};

const sites = (document: Document, { ranges }: CallEdge) => ({
  fromRanges: ranges.map((each) => document.rangeOf(each)),
});

function itemOf(document: Document, { name, kind, detail, range, nameRange }: SymbolEntry): CallHierarchyItem {
  const selectionRange = document.rangeOf(nameRange);
  return {
    name,
    kind: SYMBOL_KINDS[kind],
    detail,
    ...document.locationOf(range),
    selectionRange,
    data: document.version,
  };
}
