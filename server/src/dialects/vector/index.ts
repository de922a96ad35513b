/** The vector dialect. */
import type { RegisterDialect } from '../builder';
import { registerElements } from './elements';
import { registerMask } from './mask';
import { registerProducts } from './products';
import { registerTransfers } from './transfers';

export const registerVector: RegisterDialect = (dialect) => {
  registerElements(dialect);
  registerMask(dialect);
  registerProducts(dialect);
  registerTransfers(dialect);
};
