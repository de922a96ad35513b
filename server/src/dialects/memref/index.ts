/** The memref dialect: buffers, views of them and accesses to them. */
import type { RegisterDialect } from '../builder';
import { registerAccesses } from './accesses';
import { registerStorage } from './storage';
import { registerViews } from './views';

export const registerMemRef: RegisterDialect = (dialect) => {
  registerAccesses(dialect);
  registerStorage(dialect);
  registerViews(dialect);
};
