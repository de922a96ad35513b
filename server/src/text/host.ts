/**
 * What the core needs of the platform that it runs on. The build passes one in as `#host`: `imports` in package.json
 * names Node's, and a bundle for another platform names its own.
 */
export interface Host {
  /** A file under `server/data/`. It cannot wait, so a host without a disk bundles or preloads the files. */
  readData(path: string): string;
  /** In milliseconds, from any fixed moment. */
  now(): number;
  /** Called before a text of this length is read, so that the engine can be tuned for it. */
  prepareFor(textLength: number): void;
  /** Does work that keeps almost nothing of what it allocates. */
  withShortLivedData?<T>(textLength: number, work: () => T): T;
  isHeapNearlyFull(): boolean;
  /** Copies a text's UTF-16 units to the start of an array. */
  copyUnits(text: string, units: Uint16Array): void;
  sha256(text: string, encoding: 'hex' | 'base64url'): string;
  /** An RE2 pattern whose `.` matches any character. Throws if it cannot be matched in linear time. */
  linearRegex(source: string): LinearRegex;
}

export interface LinearRegex {
  test(text: string): boolean;
}

export { host } from '#host';
