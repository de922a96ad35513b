/** Finds and reads the config file that applies to a folder. */
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { ParseError } from 'jsonc-parser';
import { CONFIG_FILE_NAME } from '../../../shared/settings';
import { causeOf } from './file-errors';
import { isJsonObject, readSettings, type Settings } from './settings';

export interface ConfigFile {
  readonly path: string;
  /** Those that are valid, also where others are not. */
  readonly settings: Settings;
  readonly fault: string | undefined;
}

/** Where a folder's config file may be, nearest first. */
export function configPathsFor(folder: string): string[] {
  const absolute = resolve(folder);
  const parent = dirname(absolute);
  return [join(absolute, CONFIG_FILE_NAME), ...(parent === absolute ? [] : configPathsFor(parent))];
}

/** The nearest one alone counts. */
export function findConfigFile(folder: string): ConfigFile | undefined {
  const path = configPathsFor(folder).find(existsSync);
  return path === undefined ? undefined : readConfigFile(path);
}

function readConfigFile(path: string): ConfigFile {
  const broken = (fault: string): ConfigFile => ({ path, settings: {}, fault });
  let text = '';
  let json: unknown;
  try {
    // Reading a pipe or a device might never end.
    const stats = statSync(path);
    if (!stats.isFile()) return broken(stats.isDirectory() ? 'it is a directory' : 'it is not a regular file');
    text = new TextDecoder().decode(readFileSync(path));
    json = JSON.parse(text);
  } catch (error) {
    return broken(error instanceof SyntaxError ? describeSyntaxError(error, text) : causeOf(error));
  }
  if (!isJsonObject(json)) return broken('expected a JSON object, such as {"llvm": 21}');
  const { settings, faults } = readSettings(json, 'file', dirname(path));
  return { path, settings, fault: faults.length > 0 ? faults.join('; ') : undefined };
}

function describeSyntaxError({ message }: SyntaxError, text: string): string {
  const cause = message.replace(/(?: in JSON)? at position .*|, (?:\.\.\.)?".*/s, '');
  // V8 gives no position for an unexpected token.
  const { parse } = require('jsonc-parser') as typeof import('jsonc-parser');
  const errors: ParseError[] = [];
  parse(text.trimEnd(), errors, { disallowComments: true });
  return `invalid JSON on line ${text.slice(0, errors[0]?.offset).split('\n').length}: ${cause}`;
}
