/** Each file's release is detected alone, so `check` compares them: one compiler has to read them all. */

import type { Diagnostic } from '../analysis/diagnostic';
import type { Analysis } from '../document/analysis';
import { describeReleases } from '../releases/choice';

export interface DetectedFile {
  readonly path: string;
  /** The newest release that reads it. */
  readonly release: number;
}

export interface OddOneOut {
  readonly path: string;
  readonly analysis: Analysis;
  readonly diagnostics: readonly Diagnostic[];
}

/** Trees are not kept, so a file that has to be asked is read again. */
type Reopen = (path: string) => Promise<Analysis | undefined>;

export async function* oddOnesOut(files: readonly DetectedFile[], reopen: Reopen): AsyncGenerator<OddOneOut> {
  const releases = [...new Set(files.map(({ release }) => release))].sort((a, b) => b - a);
  let best: { release: number; unread: readonly DetectedFile[] } | undefined;
  for (const release of releases) {
    const unread = await unreadBy(release, files, reopen, best?.unread.length ?? Number.POSITIVE_INFINITY);
    if (unread) best = { release, unread };
  }
  if (!best) return;
  const others = files.length - best.unread.length;
  for (const { path, release } of best.unread) {
    const analysis = await reopen(path);
    const place = analysis?.disagreementWith(best.release);
    if (!analysis || !place) continue;
    const usual = describeReleases([best.release]);
    const warning: Diagnostic = {
      ...place,
      code: 'mixed-releases',
      severity: 'warning',
      message: `this is spelt for ${describeReleases([release])}, and ${usual}, which reads ${others} of the ${files.length} files, does not read it`,
      hint: `Pin the project's release with {"llvm": N} in .mlir-gpu.json, or this file's with '// mlir-gpu: llvm=N'.`,
      notes: [],
    };
    yield { path, analysis, diagnostics: analysis.asConfigured([warning]) };
  }
}

/** Undefined as soon as they are as many as `limit`. */
async function unreadBy(
  release: number,
  files: readonly DetectedFile[],
  reopen: Reopen,
  limit: number,
): Promise<DetectedFile[] | undefined> {
  const unread = files.filter((file) => file.release < release);
  for (const file of files) {
    if (unread.length >= limit) break;
    if (file.release > release && (await reopen(file.path))?.disagreementWith(release)) unread.push(file);
  }
  return unread.length < limit ? unread : undefined;
}
