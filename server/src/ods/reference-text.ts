/** Reads the descriptions and examples that come with the program. They stay on disk until someone asks. */
import { host } from '../text/host';

export const DESCRIBED_DIALECTS: readonly string[] = ['acc', 'amdgpu', 'gpu'];

export const readReferenceText = (dialect: string): string => host.readData(`reference/${dialect}.txt`);
