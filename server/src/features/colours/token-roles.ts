/** The roles that the tree gives to the names in one item's own text. */
import type { Chunk } from '../../ir/chunk';
import { AliasDefinition, AliasMention, type Item, SymbolMention } from '../../ir/item';
import { Operation } from '../../ir/operation';
import { Block } from '../../ir/region';
import type { Value } from '../../ir/value';
import type { TextBuffer } from '../../text/text-buffer';
import { isArgumentName } from '../navigation/subject';
import { symbolNamedBy, symbolNameRange } from '../navigation/symbols';
import { kindOf } from '../structure/outline';

export type Role =
  | 'op'
  | 'result'
  | 'constant'
  | 'argument'
  | 'label'
  | 'module'
  | 'kernel'
  | 'function'
  | 'global'
  | 'builtinType'
  | 'type'
  | 'attribute'
  | 'attributeAlias'
  | 'attributeName'
  | 'affineName'
  | 'enumValue'
  | 'keyword';

interface Known {
  readonly role: Role;
  readonly isDeclaration: boolean;
}

export class ItemRoles {
  private readonly byStart = new Map<number, Known>();

  constructor(
    buffer: TextBuffer,
    chunk: Chunk,
    private readonly item: Item,
  ) {
    for (const mention of item.mentions) {
      if (mention instanceof AliasMention) this.set(mention.focusStart, roleOfAlias(mention.name));
      else if (mention instanceof SymbolMention) {
        const symbol = symbolNamedBy(mention, chunk);
        if (symbol) this.set(mention.focusStart, roleOfSymbol(symbol), symbol === item && mention.isDefinition);
      }
    }
    if (item instanceof Operation) this.readOperation(buffer, item);
    else if (item instanceof AliasDefinition) this.set(item.start, roleOfAlias(item.name), true);
    else if (item instanceof Block) {
      this.set(item.start, 'label', true);
      this.declare(item.arguments);
    }
  }

  /** Whether a bare word in it can be trusted to be a keyword. */
  get isUnderstood(): boolean {
    return this.item instanceof Operation ? this.item.isParsed : !this.item.syntaxError;
  }

  at(offset: number): Known | undefined {
    return this.byStart.get(offset);
  }

  hasAttribute(name: string): boolean {
    return this.item instanceof Operation && this.item.attribute(name) !== undefined;
  }

  hasEnumValue(word: string): boolean {
    const op = this.item;
    return (
      op instanceof Operation && op.attributes.some(({ name }) => op.enumKeyword(name)?.split(/[|, ]/).includes(word))
    );
  }

  private readOperation(buffer: TextBuffer, op: Operation): void {
    this.declare(op.results);
    for (const region of op.regions) this.declare(region.headerArguments);
    for (const use of op.operands) {
      if (use.value && !isArgumentName(use)) this.set(use.focusStart, roleOfValue(use.value));
    }
    // In generic form the name is a string, and no mention.
    if (op.form === 'generic' && op.symbolName !== undefined)
      this.set(symbolNameRange(buffer, op).start, roleOfSymbol(op), true);
    if (op.name !== '') this.set(op.focusStart, 'op');
  }

  private declare(values: readonly Value[]): void {
    for (const value of values) if (value.name !== '') this.set(value.focusStart, roleOfValue(value), true);
  }

  private set(start: number, role: Role, isDeclaration = false): void {
    this.byStart.set(start, { role, isDeclaration });
  }
}

function roleOfValue({ argumentOf, owner }: Value): Role {
  if (argumentOf) return 'argument';
  return owner instanceof Operation && owner.definition?.hasTrait('ConstantLike') ? 'constant' : 'result';
}

function roleOfSymbol(op: Operation): Role {
  const kind = kindOf(op);
  return kind === 'other' ? 'global' : kind;
}

const roleOfAlias = (name: string): Role => (name.startsWith('!') ? 'type' : 'attributeAlias');
