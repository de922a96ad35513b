/** The memref dialect: buffers, views of them and accesses to them. */

import type { RegisterDialect } from '../builder';
import { registerIndexListDirectives } from '../common/index-list';
import { DIMENSION } from '../common/integer-ops';
import { registerAccesses } from './accesses';
import { registerAllocations } from './allocations';
import { registerAtomics } from './atomics';
import { registerBufferMeanings } from './buffer-meanings';
import { registerCasts } from './casts';
import { registerDma } from './dma';
import { registerGlobals } from './globals';
import { registerReshapes } from './reshapes';
import { registerSubview } from './subview';
import { registerViews } from './views';

export const registerMemRef: RegisterDialect = (dialect) => {
  dialect.op('memref.dim', { ...DIMENSION, givesSize: true });
  dialect.op('memref.rank', { varies: 'at-most-with-operands' });
  dialect.op(['memref.get_global', 'memref.alloc'], { varies: 'never' });
  dialect.op(['memref.load', 'memref.subview', 'memref.view', 'memref.cast', 'memref.reinterpret_cast'], {
    varies: 'with-operands',
  });
  dialect.hasEveryRule();
  registerIndexListDirectives(dialect);
  registerAccesses(dialect);
  registerAllocations(dialect);
  registerAtomics(dialect);
  registerBufferMeanings(dialect);
  registerCasts(dialect);
  registerDma(dialect);
  registerGlobals(dialect);
  registerReshapes(dialect);
  registerSubview(dialect);
  registerViews(dialect);
};
