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

/** The `tools` setting, by the same rule. A bare name is a folder of the workspace. The server reports a wrong type. */
export function resolveTools(setting: unknown, trustedFolder: string | undefined): unknown {
  if (typeof setting !== 'string' && !Array.isArray(setting)) return setting;
  return [setting].flat().flatMap((entry: unknown) => {
    if (typeof entry !== 'string' || isAbsolute(entry)) return [entry];
    if (entry === '' || trustedFolder === undefined) return [];
    return [resolve(trustedFolder, entry.replace(WORKSPACE_FOLDER, './'))];
  });
}
