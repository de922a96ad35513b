/** Every feature that the server offers. */
import { serveCodeActions } from './code-actions';
import type { ServeFeature } from './feature';
import { serveHover } from './hover';
import { serveNavigation } from './navigation';
import { serveSymbols } from './symbols';

const FEATURES: readonly ServeFeature[] = [serveHover, serveNavigation, serveSymbols, serveCodeActions];

export const serveFeatures: ServeFeature = (connection, requests, client) =>
  Object.assign({}, ...FEATURES.map((serve) => serve(connection, requests, client)));
