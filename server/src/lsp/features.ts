/** Every feature that the server offers. */
import { serveCodeActions } from './code-actions';
import type { ServeFeature } from './feature';
import { serveFolding } from './folding';
import { serveHover } from './hover';
import { serveNavigation } from './navigation';
import { servePasses } from './passes';
import { serveSymbols } from './symbols';

const FEATURES: readonly ServeFeature[] = [
  serveHover,
  serveNavigation,
  serveSymbols,
  serveFolding,
  servePasses,
  serveCodeActions,
];

export const serveFeatures: ServeFeature = (connection, requests, client) =>
  Object.assign({}, ...FEATURES.map((serve) => serve(connection, requests, client)));
