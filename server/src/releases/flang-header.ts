/** Which flang wrote a text. FIR's rules change where its spelling does not, so syntax alone cannot tell. */
import type { TextBuffer } from '../text/text-buffer';
import { NEWEST_RELEASE } from './choice';

/** Leaves room for the location aliases that come before the module. */
export const HEADER_LENGTH = 1 << 16;
/** Later ones give their version in `llvm.ident`. */
const LAST_UNSIGNED = 19;
const ALWAYS_WRITTEN = ['fir.defaultkind', 'fir.kindmap', 'llvm.data_layout', 'llvm.target_triple'];

/** Undefined where the first module's header is not one that flang writes. */
export function flangRelease(buffer: TextBuffer): number | undefined {
  const opening = buffer.slice(0, Math.min(buffer.length, HEADER_LENGTH));
  const [header] = /^\uFEFF?module attributes \{.*(?=[\r\n])/m.exec(opening) ?? [''];
  const version = /llvm\.ident = "[^"]{0,80}flang version (\d+)/.exec(header)?.[1];
  const isUnsigned = !header.includes('llvm.ident') && ALWAYS_WRITTEN.every((name) => header.includes(name));
  const release = version ? Number(version) : isUnsigned ? LAST_UNSIGNED : undefined;
  // A test keeps the header that it was first written with, long after its ops have been brought up to date.
  return release !== undefined && release < NEWEST_RELEASE && opening.includes('RUN:') ? undefined : release;
}
