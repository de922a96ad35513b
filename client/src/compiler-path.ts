import { basename, isAbsolute, resolve } from 'node:path';

const WORKSPACE_FOLDER = /^\$\{workspaceFolder\}/;

/**
 * The `mlirOpt` setting as the server takes it. A path within the workspace names whatever the repository has put
 * there, even in the user's own settings, so without a trusted folder it names no compiler.
 */
export function resolveCompiler(setting: string, trustedFolder: string | undefined): string {
  const path = setting.replace(WORKSPACE_FOLDER, './');
  if (isAbsolute(path) || basename(path) === path) return path;
  return trustedFolder === undefined ? '' : resolve(trustedFolder, path);
}
