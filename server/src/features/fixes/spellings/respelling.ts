import type { Analysis } from '../../../document/analysis';
import type { Item } from '../../../ir/item';
import type { Change } from '../fix';

/** Undefined unless a part of the item is in a form that `analysis.rules` spells in another way. */
export type Respelling = (item: Item, analysis: Analysis) => Change | undefined;

/** One that needs only the text and the release to write for, which a migration can also give. */
export type FormRespelling = (item: Item, target: Pick<Analysis, 'buffer' | 'rules'>) => Change | undefined;
