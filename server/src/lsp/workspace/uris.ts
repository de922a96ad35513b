import { fileURLToPath } from 'node:url';

/** Undefined for what is not a file here, such as an untitled buffer. */
export function pathOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}
