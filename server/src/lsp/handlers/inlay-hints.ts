import { isDeepStrictEqual } from 'node:util';
import { type HintSwitches, inlayHintsIn } from '../../features/hints/inlay-hints';
import { type InlayHint, InlayHintKind } from '../wire/protocol';
import type { Document } from '../workspace/document';
import type { ServeFeature } from './feature';

export const serveInlayHints: ServeFeature = (connection, requests, client) => {
  const { configuration, documents } = requests.workspace;
  const shownWith = new WeakMap<Document, HintSwitches>();
  const switchesOf = (uri: string): HintSwitches => {
    const settings = configuration.editorSettingsOf(uri);
    return {
      parameterNames: settings['inlayHints.parameterNames'] ?? true,
      resultTypes: settings['inlayHints.resultTypes'] ?? true,
    };
  };

  connection.languages.inlayHint.on(
    requests.inRange((document, range) => {
      const switches = switchesOf(document.uri);
      shownWith.set(document, switches);
      return inlayHintsIn(document.analysis, range, switches).map(
        ({ kind, offset, label }): InlayHint => ({
          position: document.rangeOf({ start: offset, end: offset }).start,
          label,
          ...(kind === 'type' ? { kind: InlayHintKind.Type } : { kind: InlayHintKind.Parameter, paddingRight: true }),
        }),
      );
    }),
  );

  if (client.workspace?.inlayHint?.refreshSupport) {
    configuration.onEditorSettings((uri) => {
      const document = documents.get(uri);
      const shown = document && shownWith.get(document);
      if (!shown || isDeepStrictEqual(shown, switchesOf(uri))) return;
      shownWith.delete(document);
      // A client that refuses shows the change at its next request.
      connection.languages.inlayHint.refresh().catch(() => undefined);
    });
  }
  return { inlayHintProvider: true };
};
