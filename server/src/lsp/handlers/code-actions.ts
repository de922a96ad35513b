/** Quick fixes, refactorings and the respelling of a whole file. */

import { MIGRATE_REQUEST, type MigratedFile } from '../../../../shared/messages';
import type { OffsetRange } from '../../analysis/diagnostic';
import { fixesIn } from '../../features/fixes';
import { nameAddressSpace } from '../../features/fixes/name-address-space';
import { canRespell, respellFile } from '../../features/fixes/respell';
import { migrateDocument } from '../../features/migration/engine';
import { PINNABLE_RELEASES } from '../../releases/choice';
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  ErrorCodes,
  LSPErrorCodes,
  type Range,
  ResponseError,
  type VersionedTextDocumentIdentifier,
} from '../wire/protocol';
import { protocolDiagnostic } from '../workspace/diagnostics';
import type { Document } from '../workspace/document';
import { workspaceEditsFor } from './conversions';
import { updateActions } from './lit-output';
import type { ServeFeature } from './requests';

const { QuickFix, RefactorRewrite, SourceFixAll } = CodeActionKind;
/** Respelling a file analyses it again. Past this length that waits until the client resolves or names the action. */
const LONGEST_RESPELT_UNASKED = 1 << 18;

export const serveCodeActions: ServeFeature = (connection, requests, { textDocument, workspace }) => {
  const client = textDocument?.codeAction;
  // Without literals an action could only be a command, and carry no edit.
  if (!client?.codeActionLiteralSupport) return {};
  const resolvesEdits = Boolean(client.dataSupport && client.resolveSupport?.properties.includes('edit'));
  const workspaceEdit = workspaceEditsFor(workspace);

  function quickFixes(document: Document, range: OffsetRange): CodeAction[] {
    const fixes = fixesIn(document.analysis, range).map(({ title, edits, diagnostic, isPreferred }) => ({
      title,
      kind: QuickFix,
      isPreferred,
      diagnostics: [protocolDiagnostic(document, diagnostic)],
      edit: workspaceEdit(document, edits),
    }));
    return fixes.length > 0 ? [...fixes, ...respelling(document, range, QuickFix)] : [];
  }

  function refactorings(document: Document, { start }: OffsetRange): CodeAction[] {
    const change = nameAddressSpace(document.analysis, start);
    if (!change) return updateActions(requests, document, start);
    return [{ title: change.title, kind: RefactorRewrite, edit: workspaceEdit(document, change.edits) }];
  }

  function respelling(document: Document, range: OffsetRange, kind: CodeActionKind): CodeAction[] {
    const { analysis, uri, version } = document;
    if (!canRespell(analysis, range)) return [];
    const action = { title: `Respell the whole file for LLVM ${analysis.release.release}`, kind };
    if (resolvesEdits) return [{ ...action, data: { uri, version } }];
    if (kind === QuickFix && analysis.buffer.length > LONGEST_RESPELT_UNASKED) return [];
    return [{ ...action, edit: workspaceEdit(document, respellFile(analysis)) }];
  }

  connection.onCodeAction(
    requests.inRange((document, range, { context: { only } }: CodeActionParams) => {
      const isNamed = (kind: string) => only?.some((each) => each === '' || `${kind}.`.startsWith(`${each}.`));
      const wholeFile = { start: 0, end: document.analysis.buffer.length };
      return [
        ...((isNamed(QuickFix) ?? true) ? quickFixes(document, range) : []),
        ...((isNamed(RefactorRewrite) ?? true) ? refactorings(document, range) : []),
        ...(isNamed(SourceFixAll) ? respelling(document, wholeFile, SourceFixAll) : []),
      ];
    }),
  );
  connection.onRequest(
    MIGRATE_REQUEST,
    requests.onSameText((document, { to }: { textDocument: { uri: string }; to: number }): MigratedFile<Range> => {
      if (!PINNABLE_RELEASES.includes(to))
        throw new ResponseError(ErrorCodes.InvalidParams, `params.to must be one of ${PINNABLE_RELEASES.join(', ')}`);
      const { edits, left } = migrateDocument(document.analysis, to);
      return {
        edits: edits().map((edit) => ({ range: document.rangeOf(edit), newText: edit.text })),
        left: left.map(({ line, reason }) => ({ line: line - 1, reason })),
      };
    }),
  );
  connection.onCodeActionResolve(async (action, token) => {
    const asked: VersionedTextDocumentIdentifier | undefined = action.data;
    if (!asked) return action;
    const edit = await requests.onDocument((document) =>
      document.version === asked.version ? workspaceEdit(document, respellFile(document.analysis)) : undefined,
    )({ textDocument: asked }, token);
    if (!edit)
      throw new ResponseError(LSPErrorCodes.ContentModified, 'the document changed after the action was offered');
    return { ...action, edit };
  });
  return { codeActionProvider: { codeActionKinds: [QuickFix, RefactorRewrite, SourceFixAll], resolveProvider: true } };
};
