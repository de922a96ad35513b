/** Reads VS Code's settings for the server, and writes a choice where it takes effect. */
import { ConfigurationTarget, Uri, workspace } from 'vscode';
import { OUTPUT_SCHEME, SETTINGS_SECTION } from '../../shared/settings';
import { resolveCompiler, resolveTools } from './compiler-path';

export function settingsFor(scopeUri: string | undefined): object {
  const uri = scopeUri === undefined ? undefined : Uri.parse(scopeUri);
  const scope = uri?.scheme === OUTPUT_SCHEME && uri.query ? Uri.parse(uri.query) : uri;
  const section = workspace.getConfiguration(undefined, scope).get<Record<string, unknown>>(SETTINGS_SECTION, {});
  const { mlirOpt, tools } = section;
  const folder = trustedFolderOf(scope);
  return {
    ...section,
    mlirOpt: typeof mlirOpt === 'string' ? resolveCompiler(mlirOpt, folder) : mlirOpt,
    tools: resolveTools(tools, folder),
  };
}

/** The narrowest settings that apply to a document. */
export function placeFor(scope: Uri | undefined): { target: ConfigurationTarget; name: string } {
  const folder = workspace.workspaceFile && scope && workspace.getWorkspaceFolder(scope);
  if (folder) return { target: ConfigurationTarget.WorkspaceFolder, name: `the settings of the folder ${folder.name}` };
  return workspace.workspaceFolders?.length
    ? { target: ConfigurationTarget.Workspace, name: "the workspace's settings" }
    : { target: ConfigurationTarget.Global, name: 'your user settings' };
}

/** A file outside the workspace, such as a dump in a temporary folder, belongs to its only folder. */
function trustedFolderOf(scope: Uri | undefined): string | undefined {
  if (!workspace.isTrusted) return undefined;
  const folders = workspace.workspaceFolders ?? [];
  const folder = folders.length === 1 ? folders[0] : scope && workspace.getWorkspaceFolder(scope);
  return folder?.uri.fsPath;
}
