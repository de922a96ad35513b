/** Where a workload is edited, and how. */

/** The first operand of a floating-point arith op. */
export interface Site {
  readonly line: number;
  /** The column after the operand's `%`. */
  readonly character: number;
  readonly lineText: string;
  /** Of the line, in the whole text. */
  readonly offset: number;
}

/** Replaces `length` characters of the site's line, from column `from`. */
export interface Edit {
  readonly site: Site;
  readonly from: number;
  readonly length: number;
  readonly text: string;
}

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Gives the site for each turn. Steps of the golden ratio spread any number of turns evenly, the same in each run. */
export function sitesIn(text: string): (turn: number) => Site {
  const sites: Site[] = [];
  let offset = 0;
  for (const [line, lineText] of text.split('\n').entries()) {
    const beforeName = /^.*arith\.(add|sub|mul|div)f[^%]*%/.exec(lineText);
    if (beforeName) sites.push({ line, character: beforeName[0].length, lineText, offset });
    offset += lineText.length + 1;
  }
  return (turn) => sites[Math.floor((((turn + 1) * GOLDEN_RATIO) % 1) * sites.length)];
}

export function misspellUse(site: Site): Edit {
  return insert(site, site.character, 'z');
}

export function openBrace(site: Site): Edit {
  return insert(site, site.lineText.length, ' {');
}

/** Names, types and attributes are new at each turn, so that whatever keeps old ones shows as growth. */
export const VARIED_EDITS: readonly ((site: Site, turn: number) => Edit)[] = [
  misspellUse,
  openBrace,
  (site) => insert(site, site.character, '"'),
  (site) => insert(site, site.lineText.lastIndexOf('f32'), 'vector<'),
  (site) => ({ site, from: 0, length: site.lineText.length, text: '' }),
  (site, turn) => insert(site, site.lineText.indexOf('%') + 1, `renamed${turn}_`),
  (site, turn) => ({ site, from: site.lineText.lastIndexOf('f32'), length: 3, text: `vector<${turn + 1}xf32>` }),
  (site, turn) => insert(site, 0, `// note ${turn}\n`),
  (site, turn) => insert(site, 0, pastedRegion(turn)),
];

function pastedRegion(turn: number): string {
  const ops = Array.from(
    { length: 10 },
    (_, index) => `  %pasted${turn}_${index} = arith.constant ${turn}.${index} : f32\n`,
  );
  return `scf.execute_region {\n${ops.join('')}  scf.yield\n}\n`;
}

function insert(site: Site, from: number, text: string): Edit {
  return { site, from, length: 0, text };
}
