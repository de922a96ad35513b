type Row = readonly (string | number)[];

export function table(header: Row, rows: readonly Row[]): string {
  return [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
}
