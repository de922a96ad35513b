import { hoverAt } from '../../features/hover';
import { MarkupKind } from '../wire/protocol';
import { markup } from './conversions';
import type { ServeFeature } from './feature';

export const serveHover: ServeFeature = (connection, requests, { textDocument: client }) => {
  const hoverFormat = client?.hover?.contentFormat?.[0] ?? MarkupKind.PlainText;
  connection.onHover(
    requests.atPosition((document, offset) => {
      const hover = hoverAt(document.analysis, offset);
      return hover && { contents: markup(hover.paragraphs, hoverFormat), range: document.rangeOf(hover.range) };
    }),
  );
  return { hoverProvider: true };
};
