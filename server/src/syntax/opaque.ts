/**
 * Skims text whose grammar we do not know, or that breaks it: finds where the item ends, and keeps the values, symbols,
 * aliases, successors and regions in it.
 */
import { stringAttribute } from '../ir/attributes';
import { EMPTY, type Item } from '../ir/item';
import { Operation } from '../ir/operation';
import { type Type, UNKNOWN } from '../ir/types';
import { Use } from '../ir/value';
import { skipDialectBody } from './builtin/dialect-symbols';
import type { ItemParser } from './item-parser';
import { opensRegion, startsItem } from './item-starts';
import type { Argument } from './op-parser';

const DEFINES_SYMBOL = /\.(global|func|module)$/;

/** Skims the rest of an op into the parser's draft. With `mustAdvance` it takes the current token, whatever it is. */
export function skimOperation(parser: ItemParser, op: Operation, mustAdvance: boolean): void {
  const skimmer = new Skimmer(parser, op);
  if (mustAdvance) skimmer.step();
  skimmer.run();
}

/** Skims the rest of an item that is no op, and gives the value names in it. */
export function skipItem(parser: ItemParser, item: Item): Argument[] {
  const skimmer = new Skimmer(parser, item);
  skimmer.run();
  return skimmer.names;
}

class Skimmer {
  /** The value names since the last region, any of which the next one may bind. */
  names: Argument[] = [];
  private firstRegionNames: Argument[] | undefined = undefined;
  /** How many `(` and `[`, and how many `{`, are open. */
  private brackets = 0;
  private braces = 0;
  private hasSeenSymbol = false;
  private readonly op: Operation | undefined;

  constructor(
    private readonly parser: ItemParser,
    private readonly item: Item,
  ) {
    this.op = item instanceof Operation ? item : undefined;
  }

  run(): void {
    const { parser, op } = this;
    for (;;) {
      while (!this.isAtEnd()) this.step();
      if (!op?.syntaxError || this.firstRegionNames || !parser.startsLine || parser.indent <= op.indent) return;
      if (parser.is('end') || parser.is('}') || parser.isAtNestingLimit) return;
      // Indented lines follow a broken op: where a brace is left over, they are its body.
      parser.layout.sensitive.add(op);
      if (parser.layout.braceBalance >= 0) return;
      this.addRegion(true);
    }
  }

  step(): void {
    const { parser, op } = this;
    const { token } = parser;
    if (token === '%name') this.value();
    else if (token === '@name') this.symbol();
    else if (token === '#name' || token === '!name') this.aliasOrDialectSymbol();
    else if (token === '^name' && op) parser.draft.successors.push(parser.successor());
    else if (token === '{' && op && !parser.isAtNestingLimit && opensRegion(parser)) this.addRegion(false);
    else {
      if (token === '{') this.braces++;
      else if (token === '(' || token === '[') this.brackets++;
      else if (token === '}' && this.braces > 0) this.braces--;
      else if ((token === ')' || token === ']') && this.brackets > 0) this.brackets--;
      parser.advance();
    }
  }

  private isAtEnd(): boolean {
    const { parser, item } = this;
    if (parser.token === 'end') return true;
    if (this.braces > 0 && parser.isAtNestingLimit) return false;
    if (parser.token === '}')
      return this.braces === 0 || (!!item.syntaxError && parser.startsLine && parser.indent < item.indent);
    const isOutdented = parser.startsLine && parser.indent <= item.indent;
    const mayBeCutShort = isOutdented && (parser.token !== '^name' || !!item.syntaxError);
    if (this.brackets + this.braces > 0 && !mayBeCutShort) return false;
    return (parser.startsLine || parser.token === '%name') && startsItem(parser, isOutdented);
  }

  private value(): void {
    const { parser, op } = this;
    const { start, end } = parser;
    const name = parser.take();
    let number = 0;
    if (parser.is('#name') && parser.start === end) number = Number(parser.take().slice(1)) || 0;
    // Printers write `%x: type` for an argument, and `%x : type` for an operand.
    const isDeclared = parser.is(':') && parser.start === end;
    const isBound = parser.is('=');
    this.names.push({ name, start, type: isDeclared ? this.declaredType() : UNKNOWN, attributes: EMPTY });
    if (op && !isBound) parser.addOperand(new Use(name, number, op, start - op.offset), UNKNOWN);
  }

  private declaredType(): Type {
    let type: Type = UNKNOWN;
    this.tryOrRewind(() => {
      type = this.parser.colonType();
    });
    return type;
  }

  private symbol(): void {
    const { parser } = this;
    if (!this.hasSeenSymbol && this.brackets + this.braces === 0 && this.mayDefineSymbol()) {
      parser.addAttribute('sym_name', stringAttribute(parser.takeSymbol(true)));
    } else if (!this.tryOrRewind(() => parser.attribute())) parser.takeSymbol(false);
    this.hasSeenSymbol = true;
  }

  private mayDefineSymbol(): boolean {
    const { op, parser } = this;
    if (!op || parser.draft.boundResults > 0 || this.names.length > 0) return false;
    if (op.definition) return op.definition.declares('sym_name') || op.definition.hasTrait('FunctionOpInterface');
    const { owner } = parser.enclosing;
    if (owner.definition?.isSymbolTable || DEFINES_SYMBOL.test(op.name)) return true;
    // In a body of code `@name` is mostly a callee; in an unknown container it mostly names a member.
    return !owner.definition && /module|executable|variant/.test(owner.name);
  }

  private aliasOrDialectSymbol(): void {
    const { parser } = this;
    const { start, end } = parser;
    const name = parser.take();
    if (parser.is('<') && parser.start === end) this.tryOrRewind(() => skipDialectBody(parser));
    else if (!name.includes('.')) parser.mentionAlias(name, start, false);
  }

  private addRegion(lacksOpener: boolean): void {
    const { parser } = this;
    const byName = new Map<string, Argument>();
    for (const name of [...this.names, ...(this.firstRegionNames ?? [])])
      if (!byName.has(name.name)) byName.set(name.name, name);
    const guesses = [...byName.values()];
    const region = lacksOpener ? parser.readRegionWithoutOpener(guesses) : parser.readRegion(guesses);
    for (const argument of region.headerArguments) argument.isGuessed = true;
    parser.draft.regions.push(region);
    this.firstRegionNames ??= this.names;
    this.names = [];
  }

  private tryOrRewind(read: () => unknown): boolean {
    const { parser } = this;
    const mark = parser.mark();
    const mentions = parser.mentions.length;
    try {
      read();
      return true;
    } catch (failure) {
      if (failure instanceof Error) throw failure;
      parser.depth = 0;
      parser.mentions.length = mentions;
      parser.rewind(mark);
      return false;
    }
  }
}
