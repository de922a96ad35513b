/** The roles of words that the tree keeps no place for. Only their own line counts, so any range agrees with the whole. */
import type { Lexer, Token } from '../../syntax/lexer';
import type { ItemRoles, Role } from './token-roles';

const SCALAR_TYPE = /^(?:[su]?i\d+|[bt]?f\d+(?:E\d+M\d+\w*)?|index)$/;
const CONTAINER_TYPE = /^(?:memref|tensor|vector|complex|tuple)$/;
const AFFINE_NAME = /^[ds]\d+$/;

export class LineContext {
  private previous: Token | undefined = undefined;
  private current: Token | undefined = undefined;
  /** For each open `<`, whether it is a dialect attribute's. */
  private angles: boolean[] = [];

  constructor(private readonly lexer: Lexer) {}

  get followsDimension(): boolean {
    const { previous, lexer } = this;
    const isSize = previous === 'integer' || previous === '?' || previous === '*' || previous === ']';
    return isSize && lexer.token === 'identifier' && lexer.previousEnd === lexer.start;
  }

  /** Takes note of the lexer's new token. */
  step(): void {
    const { token, startsLine } = this.lexer;
    this.previous = startsLine ? undefined : this.current;
    this.current = token;
    if (startsLine) this.angles = [];
    if (token === '<') this.angles.push(this.previous === '#name');
    else if (token === '>') this.angles.pop();
  }

  roleOf(word: string, item: ItemRoles): Role | undefined {
    switch (this.current) {
      case '^name':
        return 'label';
      case '!name':
        return 'type';
      case '#name':
        return this.previous === '%name' && /^#\d/.test(word) ? undefined : 'attribute';
      case 'identifier':
        return word === '' ? undefined : this.roleOfBareWord(word, item);
      default:
        return undefined;
    }
  }

  private roleOfBareWord(word: string, item: ItemRoles): Role | undefined {
    const { previous } = this;
    const next = this.nextCharacter();
    if (next === '=') return 'attributeName';
    if (SCALAR_TYPE.test(word) || (next === '<' && CONTAINER_TYPE.test(word))) return 'builtinType';
    const startsEntry = previous === '{' || previous === ',' || previous === undefined;
    if (startsEntry && (next === ',' || next === '}') && item.hasAttribute(word)) return 'attributeName';
    if (item.hasEnumValue(word)) return 'enumValue';
    if (word === 'true' || word === 'false') return 'keyword';
    if (this.angles.at(-1) && /[>,|\]]/.test(next)) return 'enumValue';
    if (word === 'none' && (previous === ':' || previous === '->')) return 'builtinType';
    if (!item.isUnderstood) return undefined;
    return AFFINE_NAME.test(word) ? 'affineName' : 'keyword';
  }

  private nextCharacter(): string {
    const { text, base, end } = this.lexer;
    let at = end - base;
    while (text[at] === ' ' || text[at] === '\t') at++;
    return text.charAt(at);
  }
}
