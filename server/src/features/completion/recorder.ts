/**
 * A parser that notes what it is asked for at the cursor, where a word stands that no syntax knows. Every format and
 * hand-written parser thereby says what is legal there, with no completion code of its own.
 */
import type { Attribute } from '../../ir/attributes';
import type { Item } from '../../ir/item';
import { Operation } from '../../ir/operation';
import { Region } from '../../ir/region';
import type { Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import { ItemParser } from '../../syntax/item-parser';
import { Layout } from '../../syntax/layout';
import type { Argument } from '../../syntax/op-parser';
import type { Construct } from '../../syntax/parser';
import { parseOperation } from '../../syntax/read-op';
import { TextBuffer } from '../../text/text-buffer';
import type { Site } from './site';

export class Expectations {
  readonly keywords = new Set<string>();
  /** The choices that the op has made before the cursor. */
  readonly givenKeywords = new Set<string>();
  readonly constructs = new Set<Construct | 'op' | 'operand' | 'successor' | 'symbol' | 'new-name' | 'any-keyword'>();
  /** The op whose text the cursor is in, as far as it was read. */
  op: Operation | undefined = undefined;
  /** The operands before the cursor, in text order. */
  readonly operands: Use[] = [];
  /** The type that the op's text gives the operand at the cursor. */
  operandType: Type | undefined = undefined;
  /** Whether the parser took all the text before the cursor. */
  reachesCursor = false;

  constructor(
    /** The text that was read before the cursor. */
    readonly before: string,
  ) {}
}

const STOP = Symbol('stop');

/** Reads `before + after` as items of `region`. `after` starts with the word that stands for the cursor. */
export function record(site: Site, region: Region, before: string, after: string): Expectations {
  const found = new Expectations(before);
  try {
    new Recorder(site, region, new TextBuffer(before + after), found).readItems();
  } catch (thrown) {
    if (thrown !== STOP) throw thrown;
  }
  return found;
}

class Recorder extends ItemParser {
  private readonly cursor: number;
  private cursorUse: Use | undefined = undefined;

  constructor(
    { analysis, chunk }: Site,
    region: Region,
    buffer: TextBuffer,
    private readonly found: Expectations,
  ) {
    const lookUpAlias = (name: string): Attribute | Type | undefined => chunk.aliases.get(name)?.definitions[0]?.value;
    super(region, buffer, buffer.length, analysis.rules, new Layout(() => 0), lookUpAlias);
    this.cursor = found.before.length;
  }

  readItems(): void {
    this.jumpTo(0);
    while (this.start < this.cursor) {
      if (this.is('^name') || this.is('#name') || this.is('!name')) this.parseItem(!this.enclosing.parent);
      else {
        this.found.op = new Operation(this.start, this.indent);
        this.found.givenKeywords.clear();
        this.found.operands.length = 0;
        parseOperation(this, this.found.op);
      }
    }
    if (this.isAtCursor) this.found.constructs.add('op');
  }

  override advance(): void {
    super.advance();
    if (this.isAtCursor) this.found.reachesCursor = true;
    // With no item set, the spelling cache stores nothing. A cached spelling would skip the parser calls that we
    // record.
    if (this.start >= this.cursor) this.item = undefined;
  }

  override wouldRead(construct: Construct): void {
    if (this.isAtCursor) this.found.constructs.add(construct);
  }

  override isKeyword(keyword: string): boolean {
    if (this.isAtCursor) this.found.keywords.add(keyword);
    return super.isKeyword(keyword);
  }

  override optionalKeyword(allowed?: readonly string[]): string | undefined {
    if (!this.isAtCursor) {
      const keyword = super.optionalKeyword(allowed);
      if (keyword && this.depth === 0) this.found.givenKeywords.add(keyword);
      return keyword;
    }
    if (!allowed && this.depth === 0) this.found.constructs.add('any-keyword');
    for (const keyword of allowed ?? []) this.found.keywords.add(keyword);
    return undefined;
  }

  /** The keywords that this looks at are those that it refuses. */
  override optionalAttribute(type?: Type): Attribute | undefined {
    if (!this.isAtCursor || !this.is('identifier')) return super.optionalAttribute(type);
    this.wouldRead('attribute');
    return undefined;
  }

  override operand(): Use {
    const { isAtCursor, start } = this;
    const use = super.operand();
    if (start < this.cursor) this.found.operands.push(use);
    if (isAtCursor) {
      this.found.constructs.add('operand');
      this.cursorUse = use;
    }
    return use;
  }

  override addOperand(use: Use, type: Type): void {
    if (use === this.cursorUse) this.found.operandType = type;
    super.addOperand(use, type);
  }

  override argument(withType?: boolean, withAttributes?: boolean): Argument {
    if (this.isAtCursor) this.found.constructs.add('new-name');
    return super.argument(withType, withAttributes);
  }

  override successor(): ReturnType<ItemParser['successor']> {
    if (this.isAtCursor) this.found.constructs.add('successor');
    return super.successor();
  }

  override takeSymbol(isDefinition: boolean, parents?: readonly string[]): string {
    if (this.isAtCursor) this.found.constructs.add(isDefinition ? 'new-name' : 'symbol');
    return super.takeSymbol(isDefinition, parents);
  }

  /** The regions before the cursor have been emptied, so one with anything in it holds the cursor. */
  override readRegion(): Region {
    this.expect('{');
    if (!this.accept('}')) throw STOP;
    return new Region(this.draft.op, 0);
  }

  override recordFailure(item: Item): never {
    if (item instanceof Operation && item.focusStart === this.cursor) this.found.constructs.add('op');
    throw STOP;
  }

  override recover(item: Item): never {
    this.recordFailure(item);
  }

  private get isAtCursor(): boolean {
    return this.start === this.cursor;
  }
}
