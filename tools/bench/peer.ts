/** Finds LLVM's own language server. */
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The plain name if it is on the search path, else the newest of the versioned names that Debian installs. */
export function findPeer(searchPath: string): string | undefined {
  const folders = searchPath.split(delimiter).filter((folder) => existsSync(`${folder}/`) && folder !== '');
  const found = folders.flatMap((folder) =>
    readdirSync(folder).flatMap((name) => {
      const match = /^mlir-lsp-server(?:-(\d+))?(?:\.exe)?$/.exec(name);
      return match ? [{ path: join(folder, name), rank: Number(match[1] ?? Number.MAX_SAFE_INTEGER) }] : [];
    }),
  );
  return found.sort((a, b) => b.rank - a.rank)[0]?.path;
}
