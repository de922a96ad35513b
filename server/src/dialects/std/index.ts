/** The standard dialect of LLVM 13 and 14. Its ops later moved to `func`, `cf`, `arith` and others with their rules. */

import { SELECT } from '../arith/select';
import type { DialectBuilder } from '../builder';
import { registerBranches } from '../cf/branches';
import { registerSwitch } from '../cf/switch';
import { registerEdges } from '../common/edges';
import { registerIntegerOps } from '../common/integer-ops';
import { callVerifier } from '../func/calls';
import { verifyReturn } from '../func/functions';
import { ATOMIC_UPDATE } from '../memref/buffer-meanings';
import { registerArithmetic } from './arithmetic';
import { registerAtomics } from './atomics';
import { registerCasts } from './casts';
import { registerConstant } from './constant';
import { registerOffsetSwitch } from './offset-switch';

export function registerStd(dialect: DialectBuilder): void {
  registerIntegerOps(dialect, 'std');
  registerEdges(dialect, 'std');
  dialect.op('std.call', { verify: callVerifier('builtin.func') });
  dialect.op('std.return', { verify: verifyReturn });
  dialect.op('std.select', SELECT);
  registerBranches(dialect, 'std');
  registerOffsetSwitch(dialect.releases(13, 13));
  registerSwitch(dialect.releases(14), 'std');
  registerArithmetic(dialect);
  registerAtomics(dialect);
  dialect.op(['std.atomic_rmw', 'std.generic_atomic_rmw'], ATOMIC_UPDATE);
  dialect.op('std.rank', { readsDescriptorOnly: true });
  registerCasts(dialect);
  registerConstant(dialect);
}
