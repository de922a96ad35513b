/** flang's FIR dialect. */
import type { DialectBuilder } from '../builder';
import { registerAddresses } from './addresses';
import { registerArrayValues } from './array-values';
import { registerAttributes } from './attributes';
import { registerBoxes } from './boxes';
import { registerConversions } from './conversions';
import { registerLoops } from './loops';
import { registerMeanings } from './meanings';
import { registerMemory } from './memory';
import { registerRecipes } from './recipes';
import { registerSelects } from './selects';
import { registerSymbols } from './symbols';
import { registerTypes } from './type-syntax';
import { registerValues } from './values';

export function registerFir(all: DialectBuilder): void {
  const dialect = all.releases(22);
  registerTypes(dialect);
  registerAttributes(dialect);
  registerAddresses(dialect);
  registerArrayValues(dialect);
  registerBoxes(dialect);
  registerConversions(dialect);
  registerLoops(dialect);
  registerMeanings(dialect);
  registerMemory(dialect);
  registerRecipes(dialect);
  registerSelects(dialect);
  registerSymbols(dialect);
  registerValues(dialect);
}
