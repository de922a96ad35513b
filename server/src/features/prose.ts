/** Text for people, with its structure kept apart from its content: nothing in a `text` is ever markup. */
export type Paragraph =
  | { readonly kind: 'code' | 'figure' | 'text'; readonly text: string }
  | { readonly kind: 'list'; readonly title: string; readonly entries: readonly ListEntry[] };

export interface ListEntry {
  readonly term: string;
  readonly text: string;
}

export const code = (text: string): Paragraph => ({ kind: 'code', text });

export const sentence = (text: string): Paragraph => ({ kind: 'text', text });

/** Monospace lines that are not MLIR. Keep them under 60 columns, where a narrow hover would wrap them. */
export const figure = (lines: readonly string[]): Paragraph => ({ kind: 'figure', text: lines.join('\n') });

/** A figure whose cells line up. */
export function columns(rows: readonly (readonly string[])[]): Paragraph {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const padded = rows.map((row) => row.map((cell, column) => cell.padEnd(widthOf(column))));
  return figure(padded.map((row) => row.join('  ').trimEnd()));
}

export function grouped(count: number | bigint): string {
  const isExact = typeof count === 'bigint' || Number.isSafeInteger(count);
  return isExact ? String(count).replace(/\B(?=(\d{3})+$)/g, ',') : count.toPrecision(3);
}

export const counted = (count: number | bigint, noun: string): string =>
  `${grouped(count)} ${noun}${Number(count) === 1 ? '' : 's'}`;

/** Undefined below 1 KiB. */
export function inLargerUnit(bytes: number): string | undefined {
  const power = Math.floor(Math.log2(bytes) / 10);
  const unit = ['KiB', 'MiB', 'GiB', 'TiB'][power - 1];
  return unit && `${Number((bytes / 1024 ** power).toFixed(2))} ${unit}`;
}
