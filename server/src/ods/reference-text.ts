/** Reads the descriptions and examples that come with the program. They stay on disk until someone asks. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const DESCRIBED_DIALECTS: readonly string[] = ['acc', 'amdgpu', 'gpu'];

/** The bundle lies as deep under server/ as this file does. */
export const readReferenceText = (dialect: string): string =>
  readFileSync(join(__dirname, '../../data/reference', `${dialect}.txt`), 'utf8');
