import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';

const SOURCE = join(__dirname, '../server/src');
/** These read what others wrote: a compiler, a library, the editor, or a test's `expected-error` line. */
const EXEMPT = /^(?:project|lsp|cli)\/|^lit\/expectations\.ts$|\/expect-error\.ts$/;
const READS_MESSAGE =
  /\bmessage\??\.(?:includes|startsWith|endsWith|match|matchAll|search|indexOf)\(|\.(?:test|exec)\([\w.?]*\bmessage\)|\bmessage [!=]== ['"`]/;

describe('the facts of a problem', () => {
  it('are never read out of its message', () => {
    const files = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
      .map((path) => path.split(sep).join('/'))
      .filter((path) => path.endsWith('.ts') && !EXEMPT.test(path));
    assert.ok(files.includes('lit/reached.ts'));
    assert.deepEqual(
      files.filter((path) => READS_MESSAGE.test(readFileSync(join(SOURCE, path), 'utf8'))),
      [],
    );
  });
});
