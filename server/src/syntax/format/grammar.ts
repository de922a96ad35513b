/** Reads the text of a declarative assembly format. Ops, types and attributes share this grammar. */

export type FormatElement =
  | { readonly kind: 'literal' | 'whitespace' | 'string'; readonly text: string }
  | Variable
  | DirectiveElement
  | OptionalGroup
  | { readonly kind: 'oilist'; readonly clauses: readonly Clause[]; readonly separator?: string };

export interface Variable {
  readonly kind: 'variable';
  readonly name: string;
}

/** `attr-dict`, `type($x)` and the like. For `custom`, the name is the one in angle brackets. */
export interface DirectiveElement {
  readonly kind: 'directive' | 'custom';
  readonly name: string;
  readonly arguments: readonly FormatElement[];
}

export interface OptionalGroup {
  readonly kind: 'optional';
  readonly present: readonly FormatElement[];
  readonly absent: readonly FormatElement[];
  /** The element marked with `^`, in either branch. */
  readonly anchor: FormatElement | undefined;
}

export interface Clause {
  readonly keyword: string;
  readonly elements: readonly FormatElement[];
}

export function parseFormat(format: string): FormatElement[] {
  const reader = new FormatReader(format);
  const elements = reader.sequence();
  reader.expect(undefined);
  return elements;
}

export const withoutWhitespace = (elements: readonly FormatElement[]): FormatElement[] =>
  elements.filter((element) => element.kind !== 'whitespace');

export const isKeywordLiteral = (text: string): boolean => /^[a-z_]/i.test(text);

/** The argument of `qualified(...)`, `ref(...)` or `type(...)`, if the element is that directive. */
export const argumentOf = (element: FormatElement, directive: string): FormatElement | undefined =>
  element.kind === 'directive' && element.name === directive ? element.arguments[0] : undefined;

export const unqualified = (element: FormatElement): FormatElement => argumentOf(element, 'qualified') ?? element;

export function misplaced(element: FormatElement | undefined): never {
  throw new Error(`an assembly format has ${JSON.stringify(element)} where it cannot be read`);
}

const TOKENS = /`[^`]*`|"(?:[^"\\]|\\.)*"|\$?[\w-]+|\S/g;
const TAKE_ARGUMENTS: readonly string[] = ['type', 'qualified', 'ref', 'functional-type', 'struct', 'enum'];

class FormatReader {
  private readonly tokens: readonly string[];
  private position = 0;
  private anchor: FormatElement | undefined;

  constructor(private readonly format: string) {
    this.tokens = format.match(TOKENS) ?? [];
  }

  sequence(): FormatElement[] {
    const elements: FormatElement[] = [];
    while (![undefined, ')', '|'].includes(this.tokens[this.position])) {
      const element = this.element();
      if (this.accept('^')) this.anchor = element;
      elements.push(element);
    }
    return elements;
  }

  expect(token: string | undefined): void {
    if (!this.accept(token)) this.fail();
  }

  private element(): FormatElement {
    const token = this.tokens[this.position++] ?? this.fail();
    if (token[0] === '`') {
      const text = token.slice(1, -1);
      return { kind: ['', ' ', '\\n'].includes(text) ? 'whitespace' : 'literal', text };
    }
    if (token[0] === '"') return { kind: 'string', text: token.slice(1, -1).replace(/\\(.)/g, '$1') };
    if (token[0] === '$') return { kind: 'variable', name: token.slice(1) };
    if (token === '(') return this.optionalGroup();
    if (token === 'oilist') return this.clauseList();
    if (token === 'custom') {
      this.expect('<');
      const name = this.tokens[this.position++];
      this.expect('>');
      return { kind: 'custom', name, arguments: this.list(',', () => this.element()) };
    }
    const parts = TAKE_ARGUMENTS.includes(token) ? this.list(',', () => this.element()) : [];
    return { kind: 'directive', name: token, arguments: parts };
  }

  private optionalGroup(): OptionalGroup {
    const outerAnchor = this.anchor;
    this.anchor = undefined;
    const present = this.sequence();
    this.expect(')');
    const absent = this.accept(':') ? this.list('|', () => this.sequence()).flat() : [];
    this.expect('?');
    const group: OptionalGroup = { kind: 'optional', present, absent, anchor: this.anchor };
    this.anchor = outerAnchor;
    return group;
  }

  /** On LLVM main, a literal in angle brackets is written between the clauses. */
  private clauseList(): FormatElement {
    let separator: string | undefined;
    if (this.accept('<')) {
      const literal = this.element();
      separator = literal.kind === 'literal' ? literal.text : this.fail();
      this.expect('>');
    }
    return { kind: 'oilist', clauses: this.list('|', () => this.clause()), separator };
  }

  private clause(): Clause {
    const [first, ...elements] = withoutWhitespace(this.sequence());
    return first?.kind === 'literal' ? { keyword: first.text, elements } : this.fail();
  }

  private list<T>(separator: string, element: () => T): T[] {
    this.expect('(');
    const elements = [element()];
    while (this.accept(separator)) elements.push(element());
    this.expect(')');
    return elements;
  }

  private accept(token: string | undefined): boolean {
    if (this.tokens[this.position] !== token) return false;
    this.position++;
    return true;
  }

  private fail(): never {
    throw new Error(`cannot read this assembly format at token ${this.position + 1}: ${this.format}`);
  }
}
