/** Stands for a browser's host while the core is type-checked without Node. */
import type { Host } from '../../server/src/text/host';

export declare const host: Host;
