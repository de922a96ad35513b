/** The tensor dialect: values with a shape, which kernels have before bufferization. */

import type { RegisterDialect } from '../builder';
import { registerIndexListDirectives } from '../common/index-list';
import { ELEMENT_OF_FIRST, GIVES_INDEX, typeOfOperand } from '../common/inferred-types';
import { DIMENSION } from '../common/integer-ops';
import { indexCountVerifier } from '../common/shaped';
import { registerConstruction } from './construction';
import { registerReshapes } from './reshapes';
import { registerSlices } from './slices';

export const registerTensor: RegisterDialect = (dialect) => {
  dialect.op('tensor.dim', DIMENSION);
  dialect.op('tensor.rank', { varies: 'at-most-with-operands' });
  dialect.op('tensor.extract', { varies: 'with-operands' });
  dialect.releases(22).hasEveryRule();
  registerIndexListDirectives(dialect);
  dialect.op('tensor.extract', {
    verify: indexCountVerifier('tensor', () => 'incorrect number of indices for extract_element'),
  });
  dialect.op('tensor.insert', { verify: indexCountVerifier('dest', () => 'incorrect number of indices') });
  dialect.op('tensor.extract', ELEMENT_OF_FIRST);
  dialect.op(['tensor.dim', 'tensor.rank'], GIVES_INDEX);
  dialect.op(['tensor.insert', 'tensor.insert_slice', 'tensor.scatter'], typeOfOperand('dest'));
  registerConstruction(dialect);
  registerReshapes(dialect);
  registerSlices(dialect);
};
