/** Every feature that the server offers. */

import { serveCallHierarchy } from './call-hierarchy';
import { serveChips } from './chips';
import { serveCodeActions } from './code-actions';
import { serveCompletion } from './completion';
import { serveFormatting, serveRename } from './edits';
import { serveHover, serveInlayHints, serveSignatureHelp } from './hints';
import { serveLaunchLenses } from './launch-lenses';
import { serveLinks } from './links';
import { serveNavigation } from './navigation';
import type { ServeFeature } from './requests';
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
