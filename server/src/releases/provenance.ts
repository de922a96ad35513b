/** What a text's first items say of the project whose compiler reads it. */
import { dialectOf } from '../ir/dialect-name';
import { Operation } from '../ir/operation';
import { NEWEST_RELEASE } from './choice';
import { openingItems, type ParsedText } from './fit';
import { flangRelease } from './flang-header';

/** Older Triton has dialects of its own under these names. The values are the other dialects of that project. */
const TRITON = ['tt', 'ttg', 'ttng', 'triton_gpu', 'triton_nvidia_gpu'];
const NAMESAKES: ReadonlyMap<string, readonly string[]> = new Map([
  ['amdgpu', TRITON],
  ['nvgpu', TRITON],
]);

export class Provenance {
  private foreign: ReadonlySet<string> | undefined = undefined;
  private flang: number | undefined = undefined;

  constructor(private readonly text: ParsedText) {}

  /** Whether the text is for a compiler with dialects that we lack. */
  get isOutOfTree(): boolean {
    return this.foreignDialects.size > 0;
  }

  get isOfNewerFlang(): boolean {
    this.flang ??= flangRelease(this.text.buffer) ?? 0;
    return this.flang > NEWEST_RELEASE;
  }

  hasOwnDialect(name: string): boolean {
    return NAMESAKES.get(name)?.some((dialect) => this.foreignDialects.has(dialect)) ?? false;
  }

  private get foreignDialects(): ReadonlySet<string> {
    if (this.foreign) return this.foreign;
    const { rules, chunks } = this.text;
    const ops = openingItems(chunks).filter((item) => item instanceof Operation);
    const names = ops.flatMap((op) => [op, ...op.attributes]).map(({ name }) => name);
    const dialects = names.filter((name) => name.includes('.')).map(dialectOf);
    this.foreign = new Set(dialects.filter((dialect) => rules.table(dialect)?.isImported ?? !rules.table(dialect)));
    return this.foreign;
  }
}
