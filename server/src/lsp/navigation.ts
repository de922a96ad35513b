import { pathToFileURL } from 'node:url';
import { definitionAt, referencesAt } from '../features/navigation';
import { sourceAt } from '../features/table-entries';
import type { ServeFeature } from './feature';

export const serveNavigation: ServeFeature = (connection, requests) => {
  connection.onDefinition(
    requests.atPosition((document, offset) => {
      const range = definitionAt(document.analysis, offset);
      if (range) return [document.locationOf(range)];
      const source = sourceAt(document.analysis, offset);
      const start = source && { line: source.line - 1, character: 0 };
      return start && [{ uri: pathToFileURL(source.file).href, range: { start, end: start } }];
    }),
  );
  connection.onReferences(
    requests.atPosition((document, offset, { context }) =>
      referencesAt(document.analysis, offset, context.includeDeclaration).map((range) => document.locationOf(range)),
    ),
  );
  return { definitionProvider: true, referencesProvider: true };
};
