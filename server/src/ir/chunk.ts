import { AliasTable } from './alias-table';
import type { OpDefinition } from './definition';
import type { DistinctTable } from './distinct-table';
import type { Item } from './item';
import { Operation } from './operation';
import { Region } from './region';

/** The text between two `// -----` lines, which is checked as a file of its own. */
export class Chunk {
  /** The implicit `builtin.module` around the chunk's items. It has no text. */
  readonly module: Operation;
  readonly body: Region;
  readonly aliases = new AliasTable();
  distincts: DistinctTable | undefined = undefined;
  /** The items that have a syntax error or a problem. */
  readonly flagged = new Set<Item>();

  /** A chunk starts with its separator line, where it has one. */
  constructor(start: number, length: number, moduleDefinition: OpDefinition | undefined) {
    this.module = new Operation(start, -1);
    this.module.name = 'builtin.module';
    this.module.definition = moduleDefinition;
    this.module.length = length;
    this.body = new Region(this.module, 0);
    this.body.length = length;
    this.body.alwaysHasBlock = true;
    this.body.defaultDialect = 'builtin';
    this.module.regions = [this.body];
  }

  get start(): number {
    return this.module.offset;
  }

  get end(): number {
    return this.module.end;
  }
}
