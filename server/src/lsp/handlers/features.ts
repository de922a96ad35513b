/** Every feature that the server offers. */

import { serveCallHierarchy } from './call-hierarchy';
import { serveChips } from './chips';
import { serveCodeActions } from './code-actions';
import { serveCompletion } from './completion';
import type { ServeFeature } from './feature';
import { serveFolding } from './folding';
import { serveFormatting } from './formatting';
import { serveHover } from './hover';
import { serveInlayHints } from './inlay-hints';
import { serveLaunchLenses } from './launch-lenses';
import { serveLinks } from './links';
import { serveNavigation } from './navigation';
import { servePasses } from './passes';
import { serveRename } from './rename';
import { serveSelection } from './selection';
import { serveSemanticTokens } from './semantic-tokens';
import { serveSignatureHelp } from './signature-help';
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
