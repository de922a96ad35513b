/** Ops of main whose names would pass for slips for released ones. */
import { dialectOf } from '../../ir/dialect-name';
import { additionsTo } from './new-ops';

/** Those whose syntax we lack. */
const OPAQUE_OPS: readonly RegExp[] = [/^arith\.subui_extended$/, /^nvvm\.ex2$/, /^rocdl\.(rsq$|swmmac\.)/];

export const isOpOfMain = (name: string): boolean =>
  Object.hasOwn(additionsTo(dialectOf(name))?.ops ?? {}, name) || OPAQUE_OPS.some((names) => names.test(name));
