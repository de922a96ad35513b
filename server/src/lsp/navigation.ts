import { definitionAt, referencesAt } from '../features/navigation';
import type { ServeFeature } from './feature';

export const serveNavigation: ServeFeature = (connection, requests) => {
  connection.onDefinition(
    requests.atPosition((document, offset) => {
      const range = definitionAt(document.analysis, offset);
      return range && [document.locationOf(range)];
    }),
  );
  connection.onReferences(
    requests.atPosition((document, offset, { context }) =>
      referencesAt(document.analysis, offset, context.includeDeclaration).map((range) => document.locationOf(range)),
    ),
  );
  return { definitionProvider: true, referencesProvider: true };
};
