/** Finds what a pass's dump should be compared with. */
import type { DocumentSymbol, Range } from 'vscode-languageclient';
import type { Pass } from '../../shared/messages';

/** The scheme of each side of a pass diff. */
export const PASS_SCHEME = 'mlir-pass';

export interface Excerpt {
  readonly pass: Pass<Range>;
  readonly range: Range;
}

export interface Dumps {
  readonly passes: readonly Pass<Range>[];
  readonly outline: readonly DocumentSymbol[];
  readonly lineAt: (line: number) => string;
}

/**
 * The last earlier print of the same op. A pass that runs on functions dumps each in turn, so the dump just above is
 * often another function, or the module around this one.
 */
export function earlierPrintOf(pass: Pass<Range>, { passes, outline, lineAt }: Dumps): Excerpt | undefined {
  const { name, symbol } = pass.printed ?? {};
  // An outlined kernel has its module's name. The custom form may leave out the dialect.
  const spelling = name?.replace(/^(builtin|func)\./, '') ?? '';
  const isSameOp = ({ name: other, range }: DocumentSymbol): boolean =>
    other === symbol && lineAt(range.start.line).slice(range.start.character).split(/[ (]/)[0].includes(spelling);
  const entries = new Map(outline.map((entry) => [entry.range.start.line, entry]));

  for (const earlier of passes.slice(0, passes.indexOf(pass)).reverse()) {
    const { printed } = earlier;
    if (printed?.name === name && printed?.symbol === symbol) return { pass: earlier, range: earlier.bodyRange };
    const nested = flatten(entries.get(earlier.range.start.line)?.children).find(isSameOp);
    if (nested) return { pass: earlier, range: nested.range };
  }
  return undefined;
}

/** An op's text as it is printed alone. Takes the column at which it starts. */
export function outdent(text: string, column: number): string {
  return `${text.replace(new RegExp(`^ {0,${column}}`, 'gm'), '').trimEnd()}\n`;
}

function flatten(symbols: readonly DocumentSymbol[] = []): DocumentSymbol[] {
  return symbols.flatMap((symbol) => [symbol, ...flatten(symbol.children)]);
}
