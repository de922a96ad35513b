/**
 * The types that end an op, where they follow from its operands and attributes. No op's syntax is known here: endings
 * grow piece by piece for as long as the op's own parser reads them, shortest first.
 */
import { valueKey } from '../../dialects/common/requirements';
import { interfacesOf, meaningOf } from '../../interfaces/meaning';
import type { Attribute } from '../../ir/attributes';
import { AliasMention } from '../../ir/item';
import { Operation } from '../../ir/operation';
import { printAttribute, printType } from '../../ir/print';
import { NOT_UNDERSTOOD } from '../../ir/problem';
import type { Region } from '../../ir/region';
import { differ, elementTypeOrSelf, listsDiffer, shapeOf, typesOf } from '../../ir/type-queries';
import { memRefType, type Type, tensorType, UNKNOWN } from '../../ir/types';
import type { Use } from '../../ir/value';
import { resolveSymbol } from '../../semantics/symbols';
import { ownErrorsOf, tryEdits } from '../fixes/trial';
import { calleeOf, firstReference } from '../navigation/callee';
import { symbolType } from '../navigation/symbols';
import type { Candidate } from './candidate';
import { CURSOR } from './expectations';
import { type Expectations, record } from './recorder';
import { restOfLine, type Site } from './site';

const PUNCTUATION = [':', ',', '->', ')'];
const CONNECTIVES = ['to', 'into', 'from'];
/** Stand for the results' types: as a bare list, and as they follow a function's arrow. */
const RESULTS = '‹results›';
const RETURNED = '‹returned›';
/** Bounds the text that one request parses, in UTF-16 units. */
const MOST_READ = 1 << 17;
const MOST_TRIALS = 4;

interface Ending {
  readonly pieces: readonly string[];
  /** The operands' types that it has not spelt. Each is spelt once, so that none is passed off as a result's. */
  readonly unspelt: readonly string[];
  /** Written for the results until the op parses, and can be asked for the real ones. */
  readonly standIns?: readonly string[];
}

export function typeEndings(site: Site, expected: Expectations): Candidate[] {
  const { item } = site;
  if (!(item instanceof Operation) || !item.definition || expected.op?.name !== item.name) return [];
  return expected.reachesCursor ? new EndingSearch(site, item, expected).candidates() : [];
}

class EndingSearch {
  private readonly defined: ReadonlyMap<string, Type | undefined>;
  private readonly operandTypes: readonly string[];
  private readonly rest: string;
  private unread = MOST_READ;
  private trials = MOST_TRIALS;

  constructor(
    private readonly site: Site,
    private readonly op: Operation,
    private readonly expected: Expectations,
  ) {
    this.defined = new Map(op.operands.map((use) => [valueKey(use), use.value?.type]));
    this.operandTypes = this.printedTypesOf(expected.operands);
    this.rest = restOfLine(site);
  }

  candidates(): Candidate[] {
    const symbol = firstReference(this.op);
    const global = symbol && resolveSymbol(this.op, symbol.path);
    const globalType = global && symbolType(global);
    const held = globalType && globalType.kind !== 'function' ? [printType(globalType)] : [];
    const queue: Ending[] = [{ pieces: [], unspelt: [...this.operandTypes, ...held] }];
    for (const ending of queue) {
      if (this.unread < 0 || this.trials === 0) break;
      const text = spell(ending.pieces, ending.standIns);
      const next = this.read(text);
      if (!next.reachesCursor) continue;
      const isWhole = this.rest !== '' || next.constructs.has('op');
      const found = isWhole ? this.finish(ending) : [];
      // The op is right as it stands.
      if (found[0] === '') return [];
      if (found.length > 0) return found.map((each, index) => this.candidate(this.withAliases(each), index > 0));
      queue.push(...this.longer(ending, next));
    }
    return [];
  }

  private *longer(ending: Ending, { constructs, keywords, operands }: Expectations): Generator<Ending> {
    const { pieces, unspelt, standIns } = ending;
    const plus = (...more: string[]): Ending => ({ ...ending, pieces: [...pieces, ...more] });
    const last = pieces.at(-1) ?? /(?:[:,]|->)(?=\s*$)/.exec(this.site.lead)?.[0];
    if (last === ':' && !standIns) {
      const inputs = `(${this.operandTypes.join(', ')})`;
      const results = this.op.results.map(() => this.operandTypes[0] ?? 'index');
      yield { pieces: [...pieces, inputs, '->', RETURNED], unspelt: [], standIns: results };
      // A long list would take too many steps. This one has the operands since the last bracket or type.
      const stretch = /[^(:]*(?::\s*)?$/.exec(this.expected.before.slice(-4096))?.[0] ?? '';
      const count = stretch.split('%').length - 1;
      if (count > 2) yield { ...plus(this.printedTypesOf(operands.slice(-count)).join(', ')), unspelt: [] };
    }
    if (constructs.has('type')) {
      for (const type of standIns || !this.infersResults ? [] : new Set(this.operandTypes)) {
        const results = this.op.results.map(() => type);
        yield { ...plus(RESULTS), standIns: results };
        if (results.length !== 1 && last === '->') yield { ...plus(RETURNED), standIns: results };
      }
      for (const type of new Set(unspelt))
        yield { ...plus(type), unspelt: unspelt.toSpliced(unspelt.indexOf(type), 1) };
      if (last === '->' && !standIns && this.operandTypes.length === 0)
        yield { ...plus(RETURNED), standIns: this.op.results.map(() => 'index') };
    }
    if (last && last !== ')' && PUNCTUATION.includes(last)) return;
    for (const piece of [...PUNCTUATION, ...CONNECTIVES.filter((word) => keywords.has(word))]) yield plus(piece);
  }

  /** The ending with the results' real types, and then its rank-reduced form, as far as they verify. */
  private finish({ pieces, standIns }: Ending): string[] {
    const parsed = this.parse(spell(pieces, standIns));
    if (!parsed) return [];
    // Where the op leaves a choice, a stand-in must not make it. A scalar says nothing about the shape.
    const scalars = standIns && parsed.results.map(({ type }) => printType(elementTypeOrSelf(type)));
    const unbiased = scalars && this.parse(spell(pieces, scalars));
    const results = standIns && ((unbiased && this.resultsOf(unbiased)) ?? this.resultsOf(parsed));
    if (standIns && !results) return [];
    const full = spell(pieces, results);
    const inferred = this.parse(full);
    if (!inferred || !this.verifies(full)) return [];
    const smaller = results?.length === 1 && withoutUnitDimensions(inferred.results[0].type);
    const hinted = smaller && this.parse(spell(pieces, [printType(smaller)]));
    const reduced = hinted ? spell(pieces, this.resultsOf(hinted) ?? results) : full;
    return reduced !== full && this.verifies(reduced) ? [full, reduced] : [full];
  }

  /** Uses the aliases that the operands' definitions use, where the op's types stay the same. */
  private withAliases(ending: string): string {
    const mentions = this.op.operands.flatMap(({ value }) => value?.owner.mentions ?? []);
    const aliases = new Map(mentions.filter((each) => each instanceof AliasMention).map((each) => [each.name, each]));
    const typesWith = (text: string): Type[] => {
      const op = this.parse(text);
      return op ? typesOf([...op.operands, ...op.results]) : [];
    };
    const types = typesWith(ending);
    let best = ending;
    for (const [name, { alias }] of aliases) {
      const [definition] = alias?.definitions ?? [];
      if (!definition?.value || definition.start > this.op.start) continue;
      const { value } = definition;
      const spelt =
        name[0] === '!' ? printType(value as Type) : printAttribute(value as Attribute).replace(/ : i64$/, '');
      // An attribute is a type's layout or memory space, and may be as short as `3`.
      const shorter =
        name[0] === '!'
          ? best.replaceAll(spelt, () => name)
          : best.replaceAll(`, ${spelt}>`, () => `, ${name}>`).replaceAll(`, ${spelt},`, () => `, ${name},`);
      if (shorter !== best && !listsDiffer(types, typesWith(shorter))) best = shorter;
    }
    return best;
  }

  private get infersResults(): boolean {
    const { inferredTypes, call } = interfacesOf(this.op.definition);
    return !!inferredTypes || !!call || this.sharesType;
  }

  private get sharesType(): boolean {
    return this.op.definition?.hasTrait('SameOperandsAndResultType') === true;
  }

  private resultsOf(parsed: Operation): readonly string[] | undefined {
    const { inferredTypes, call } = meaningOf(parsed);
    if (call) return calleeOf(this.op)?.results;
    if (parsed.results.length === 0) return [];
    if (!inferredTypes) return this.sharesType ? this.operandTypes.slice(0, 1) : undefined;
    try {
      return inferredTypes(parsed)?.map(printType);
    } catch (thrown) {
      if (thrown === NOT_UNDERSTOOD) return undefined;
      throw thrown;
    }
  }

  /** The op with this ending, where it is whole and gives each operand the type of its definition. */
  private parse(ending: string): Operation | undefined {
    const { op, constructs } = this.read(`${ending} ${this.rest}`);
    if (!constructs.has('op') || op?.name !== this.op.name) return undefined;
    return op.operands.some((use) => differ(use.type, this.defined.get(valueKey(use)) ?? UNKNOWN)) ? undefined : op;
  }

  private read(ending: string): Expectations {
    const text = `${this.expected.before} ${ending}\n`;
    this.unread -= text.length;
    return record(this.site, this.op.region as Region, text, CURSOR);
  }

  private verifies(ending: string): boolean {
    const { analysis, range } = this.site;
    const [start, end] = [Math.min(range.start, this.op.end), Math.min(range.end, this.op.end)];
    const text = `${analysis.buffer.slice(start, range.start)} ${ending} `;
    this.trials--;
    const edited = tryEdits(analysis, this.op, [{ start, end, text }]);
    return edited instanceof Operation && edited.isParsed && ownErrorsOf(edited).length === 0;
  }

  private candidate(label: string, isReduced: boolean): Candidate {
    const touches = /[^\s(<]$/.test(this.site.lead) && !/^[,)]/.test(label);
    return {
      kind: 'type',
      label,
      detail: isReduced ? 'rank-reduced' : 'inferred',
      text: touches ? ` ${label}` : label,
    };
  }

  private printedTypesOf(uses: readonly Use[]): string[] {
    const types = uses.map((use) => this.defined.get(valueKey(use)) ?? UNKNOWN);
    return types.filter((type) => type !== UNKNOWN).map(printType);
  }
}

function spell(pieces: readonly string[], results: readonly string[] = []): string {
  const list = results.join(', ');
  const returned = results.length === 1 && !list.startsWith('(') ? list : `(${list})`;
  return pieces
    .map((piece) => (piece === RESULTS ? list : piece === RETURNED ? returned : piece))
    .map((piece, index) => (index === 0 || piece === ',' || piece === ')' ? piece : ` ${piece}`))
    .join('');
}

/** Only its shape counts: the op works out the layout. */
function withoutUnitDimensions(type: Type): Type | undefined {
  const shape = shapeOf(type)?.filter((size) => size !== 1);
  if (type.kind === 'memref') return memRefType(shape, type.element);
  return type.kind === 'tensor' ? tensorType(shape, type.element) : undefined;
}
