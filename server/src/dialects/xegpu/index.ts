/** The xegpu dialect: tiles on Intel GPUs. Before LLVM 21 it had other rules, and only its table applies. */
import type { RegisterDialect } from '../builder';
import { registerIndexListDirectives } from '../common/index-list';
import { registerBlocks } from './blocks';
import { registerDescriptors } from './descriptors';
import { registerLayouts } from './layouts';
import { registerMatrices } from './matrices';
import { registerScattered } from './scattered';

export const registerXegpu: RegisterDialect = (everyRelease) => {
  const dialect = everyRelease.releases(21);
  registerIndexListDirectives(dialect);
  registerBlocks(dialect);
  registerDescriptors(dialect);
  registerLayouts(dialect);
  registerMatrices(dialect);
  registerScattered(dialect);
};
