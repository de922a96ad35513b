/** What each name in a stretch of text is. Strings, numbers and comments are left to the editor's grammar. */

import type { OffsetRange } from '../../analysis/diagnostic';
import type { Analysis } from '../../document/analysis';
import { FileMetadata, type Item } from '../../ir/item';
import { Operation } from '../../ir/operation';
import { itemAt } from '../../ir/walk';
import { Lexer } from '../../syntax/lexer';
import { ItemRoles, type Role } from './token-roles';
import { LineContext } from './token-words';

export interface SemanticToken extends OffsetRange {
  readonly role: Role;
  readonly isDeclaration: boolean;
}

const NAMES = new Set(['identifier', 'string', '%name', '@name', '#name', '!name', '^name']);
/** The lexer reads the `x8xf32` of `4x8xf32` as one word. */
const DIMENSIONS = /^x(?:\d+x)*/;

/** Those that overlap the range, in text order. Each is one lexical token, so none overlaps another or spans lines. */
export function semanticTokensIn(analysis: Analysis, { start, end }: OffsetRange): SemanticToken[] {
  const { buffer } = analysis;
  const tokens: SemanticToken[] = [];
  const rolesAt = roleFinder(analysis);
  const lexer = new Lexer(buffer, buffer.lineStart(buffer.lineAt(end) + 1));
  const line = new LineContext(lexer);
  for (
    lexer.jumpTo(buffer.lineStart(buffer.lineAt(start)));
    lexer.token !== 'end' && lexer.start < end;
    lexer.advance()
  ) {
    line.step();
    const roles = lexer.end > start && NAMES.has(lexer.token) ? rolesAt(lexer.start) : undefined;
    if (!roles) continue;
    const known = roles.at(lexer.start);
    const skipped = !known && line.followsDimension ? (DIMENSIONS.exec(lexer.spelling)?.[0].length ?? 0) : 0;
    const role = known?.role ?? line.roleOf(lexer.spelling.slice(skipped), roles);
    if (role)
      tokens.push({ start: lexer.start + skipped, end: lexer.end, role, isDeclaration: !!known?.isDeclaration });
  }
  return tokens;
}

/** For offsets that only grow. */
function roleFinder(analysis: Analysis): (offset: number) => ItemRoles | undefined {
  const owners = new Map<Item, ItemRoles>();
  let current: ItemRoles | undefined;
  let currentEnd = 0;
  return (offset) => {
    if (offset < currentEnd) return current;
    const chunk = analysis.chunkAt(offset);
    const item = itemAt(chunk.body, offset);
    if (!item || item instanceof FileMetadata) return undefined;
    const regions = item instanceof Operation ? item.regions : [];
    current = owners.get(item) ?? new ItemRoles(analysis.buffer, chunk, item);
    if (regions.length > 0) owners.set(item, current);
    currentEnd = item.end;
    for (const region of regions) {
      if (region.length > 0 && region.end > offset) currentEnd = Math.min(currentEnd, region.start);
    }
    return current;
  };
}
