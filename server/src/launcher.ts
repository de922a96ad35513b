/**
 * Starts the bundled program from the bytecode that the build left beside it, which halves start-up. V8 ignores bytecode
 * that another version of it made.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const filename = join(__dirname, 'program.js');

export const script = new Script(readFileSync(filename, 'utf8'), {
  filename,
  cachedData: readFileSync(join(__dirname, 'program.bytecode')),
});

script.runInThisContext()(require, __dirname);
