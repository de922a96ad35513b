/** The symbols of the MLIR files on disk. It keeps no trees, and reads a file again only when that has changed. */
import { promises as fs } from 'node:fs';
import { dirname } from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { releaseMemory } from '../../analysis/free-memory';
import { Analysis } from '../../document/analysis';
import { findSymbols } from '../../features/structure/outline';
import { reportFault } from '../../ir/faults';
import { findConfigFile } from '../../project/config-file';
import { environmentFrom } from '../../project/environment';
import { mlirFilesIn } from '../../project/walk';
import { detached } from '../../text/code-units';
import type { SymbolInformation } from '../wire/protocol';
import { SYMBOL_KINDS } from './conversions';

const LARGEST_FILE_BYTES = 4 << 20;
/** Shorter than an open document's slices: a keystroke may wait for several. */
const SLICE_MS = 3;
const SLICE_LENGTH = 1 << 14;
const BUSY_PAUSE_MS = 20;

interface IndexedFile {
  readonly stamp: string;
  readonly symbols: readonly SymbolInformation[];
}

export class SymbolIndex {
  /** By path. */
  readonly files = new Map<string, IndexedFile>();
  private refreshing: Promise<void> | undefined = undefined;

  /** No work is done while `isBusy`. */
  constructor(private readonly isBusy: () => boolean) {}

  /** Brings the index in line with the disk, or joins the pass that is doing so. */
  refresh(folders: readonly string[]): Promise<void> {
    this.refreshing ??= this.scan(folders).finally(() => {
      this.refreshing = undefined;
    });
    return this.refreshing;
  }

  private async scan(folders: readonly string[]): Promise<void> {
    const seen = new Set<string>();
    for (const folder of folders) {
      for await (const path of filesIn(folder)) {
        seen.add(path);
        await this.update(path);
      }
    }
    for (const path of this.files.keys()) if (!seen.has(path)) this.files.delete(path);
  }

  private async update(path: string): Promise<void> {
    const stats = await fs.stat(path).catch(() => undefined);
    if (!stats?.isFile() || stats.size > LARGEST_FILE_BYTES) {
      this.files.delete(path);
      return;
    }
    // The change time moves with a file's permissions too.
    const stamp = `${stats.mtimeMs} ${stats.ctimeMs} ${stats.size}`;
    if (this.files.get(path)?.stamp === stamp) return;
    const bytes = await fs.readFile(path).catch(() => undefined);
    const isText = bytes && !bytes.includes(0);
    this.files.set(path, { stamp, symbols: isText ? await this.symbolsIn(path, new TextDecoder().decode(bytes)) : [] });
  }

  private async symbolsIn(path: string, text: string): Promise<SymbolInformation[]> {
    try {
      await this.turn();
      const environment = environmentFrom({ commandLine: {}, configFile: findConfigFile(dirname(path)) });
      const analysis = new Analysis(text, environment, SLICE_LENGTH);
      while (!analysis.work(SLICE_MS)) await this.turn();
      const uri = pathToFileURL(path).href;
      const { buffer } = analysis;
      return findSymbols(analysis, '').map(({ name, kind, container, nameRange: { start, end } }) => ({
        name: detached(name),
        kind: SYMBOL_KINDS[kind],
        containerName: container && detached(container),
        location: { uri, range: { start: buffer.positionAt(start), end: buffer.positionAt(end) } },
      }));
    } catch (error) {
      reportFault(`in indexing ${path}`, error);
      return [];
    } finally {
      releaseMemory();
    }
  }

  private async turn(): Promise<void> {
    await setImmediate();
    while (this.isBusy()) await setTimeout(BUSY_PAUSE_MS);
  }
}

/** A folder that cannot be read has no files. */
async function* filesIn(folder: string): AsyncGenerator<string> {
  for await (const { path, error } of mlirFilesIn(folder)) if (!error) yield path;
}
