import type { Analysis } from '../../../document/analysis';
import type { Item } from '../../../ir/item';
import type { Change } from '../fix';

/** Undefined unless a part of the item is in a form that `analysis.rules` spells in another way. */
export type Respelling = (item: Item, analysis: Analysis) => Change | undefined;
