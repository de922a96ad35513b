/** Every feature that the server offers. */

import { serveCallHierarchy } from './call-hierarchy';
import { serveChips } from './chips';
import { serveCodeActions } from './code-actions';
import { serveCompletion } from './completion';
import type { ServeFeature } from './feature';
import { serveFormatting } from './formatting';
import { serveInlayHints, serveSignatureHelp } from './hints';
import { serveHover } from './hover';
import { serveLaunchLenses } from './launch-lenses';
import { serveLinks } from './links';
import { serveNavigation } from './navigation';
import { serveRename } from './rename';
import { serveSemanticTokens } from './semantic-tokens';
import { serveFolding, servePasses, serveSelection } from './structure';
import { serveSymbols } from './symbols';
import { serveWorkspaceSymbols } from './workspace-symbols';

const FEATURES: readonly ServeFeature[] = [
  serveCompletion,
  serveHover,
  serveNavigation,
  serveRename,
  serveCallHierarchy,
  serveLaunchLenses,
  serveSymbols,
  serveWorkspaceSymbols,
  serveSemanticTokens,
  serveSelection,
  serveLinks,
  serveFolding,
  serveSignatureHelp,
  serveInlayHints,
  serveFormatting,
  servePasses,
  serveChips,
  serveCodeActions,
];

export const serveFeatures: ServeFeature = (connection, requests, client) =>
  Object.assign({}, ...FEATURES.map((serve) => serve(connection, requests, client)));
