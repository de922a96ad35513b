/** The vector dialect. */

import type { RegisterDialect } from '../builder';
import { registerAccesses } from './accesses';
import { registerBareKinds } from './bare-kinds';
import { registerBufferMeanings } from './buffer-meanings';
import { registerCasts } from './casts';
import { registerElementTerms } from './element-terms';
import { registerElements } from './elements';
import { registerMask } from './mask';
import { registerPrint } from './print';
import { registerProducts } from './products';
import { registerReductions } from './reductions';
import { registerSlices } from './slices';
import { registerTransfers } from './transfers';

export const registerVector: RegisterDialect = (dialect) => {
  dialect.op(['vector.load', 'vector.transfer_read', 'vector.extract', 'vector.extractelement', 'vector.reduction'], {
    varies: 'with-operands',
  });
  dialect.op('vector.warp_execute_on_lane_0', { runsInFirstLane: true, maySynchronize: true });
  dialect.releases(22).hasEveryRule();
  registerElements(dialect);
  registerAccesses(dialect);
  registerCasts(dialect);
  registerElementTerms(dialect);
  registerBufferMeanings(dialect);
  registerPrint(dialect);
  registerReductions(dialect);
  registerBareKinds(dialect.releases(0, 15));
  registerSlices(dialect);
  registerMask(dialect);
  registerProducts(dialect);
  registerTransfers(dialect);
};
