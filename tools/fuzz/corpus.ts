/** The texts that cases start from: the project's own examples and test inputs. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rulesFor } from '../../server/src/dialects/registry';
import { entriesOf } from '../../server/src/features/reference/entries';
import { exampleOf } from '../../server/src/features/reference/examples';
import { HAZARDS } from '../../server/src/hazards/all';
import { RELEASES } from '../../server/src/ods/load';
import { DESCRIBED_DIALECTS } from '../../server/src/ods/reference-text';

/** Groups of texts. Each group is drawn equally often, so the many small snippets do not crowd out the whole files. */
export type Corpus = readonly (readonly string[])[];

const ROOT = join(__dirname, '../..');
const STRING_LITERAL = /`((?:[^`\\]|\\.)*)`|'((?:[^'\\\n]|\\.)*)'|\/\/[^\n]*/gs;
const LOOKS_LIKE_MLIR = /%\w+.* : |^\s*[#!]\w+ = |\w\.\w+ @\w/m;

export function loadCorpus(): Corpus {
  return [
    [...filesIn('examples', '.mlir'), ...filesIn('test/fixtures', '.mlir')],
    HAZARDS.flatMap(({ bad, good }) => [bad, good]),
    referenceExamples(),
    ...['dialects', 'features', 'hazards'].map((folder) => snippetsIn(`test/${folder}`)),
    snippetsIn('test'),
  ];
}

function filesIn(folder: string, extension: string): string[] {
  return readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(extension))
    .sort()
    .map((name) => readFileSync(join(ROOT, folder, name), 'utf8'));
}

function referenceExamples(): string[] {
  const rules = rulesFor(Math.max(...RELEASES));
  return DESCRIBED_DIALECTS.flatMap((dialect) => [...(entriesOf(dialect) ?? [])]).flatMap(
    ([name, { examples }]) => exampleOf(rules, name)?.program ?? examples,
  );
}

/** Without the tests' cursor marks. An interpolation leaves a gap, which is one more mutation. */
function snippetsIn(folder: string): string[] {
  return filesIn(folder, '.test.ts')
    .flatMap((source) => Array.from(source.matchAll(STRING_LITERAL), ([, template, plain]) => template ?? plain ?? ''))
    .map((literal) => literal.replace(/\$\{[^{}]*\}|[‸⟦⟧«»]/g, '').replaceAll('\\n', '\n'))
    .filter((text) => LOOKS_LIKE_MLIR.test(text));
}
