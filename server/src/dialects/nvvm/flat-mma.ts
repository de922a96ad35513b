/** `mma.sync` with one flat list of operands, which has only the m8n8k4 shape. */
import { differ, listsDiffer, typesOf } from '../../ir/type-queries';
import { F32 } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { F16X2, type Fragment, holdsFragment, registersOf, resultType, structOf } from './queries';

const HALVES: Fragment = [4, F16X2];
const SINGLES: Fragment = [8, F32];

export function registerFlatMma(dialect: DialectBuilder): void {
  dialect.releases(13, 14).op('nvvm.mma.sync', { verify: verifyFlatMma });
}

function verifyFlatMma(verifier: Verifier): void {
  const { op } = verifier;
  const accumulator =
    [SINGLES, HALVES].find((fragment) => !listsDiffer(typesOf(op.operands), [HALVES, fragment].flatMap(registersOf))) ??
    verifier.fail('expected operands to be 4 <halfx2>s followed by either 4 <halfx2>s or 8 floats');
  const result = resultType(op);
  if (!holdsFragment(result, SINGLES) && !holdsFragment(result, HALVES)) {
    verifier.fail('expected result type to be a struct of either 4 <halfx2>s or 8 floats');
  }
  const [a, b] = ['alayout', 'blayout'].map((name) => {
    const layout = op.attribute(name);
    if (layout?.kind === 'string' && (layout.value === 'row' || layout.value === 'col')) return layout.value;
    return verifier.fail('alayout and blayout attributes must be set to either "row" or "col"');
  });
  if (accumulator === SINGLES && !differ(result, structOf(SINGLES)) && a === 'row' && b === 'col') return;
  verifier.fail('unimplemented mma.sync variant', {
    hint: 'Only f32 accumulators with alayout = "row" and blayout = "col" are implemented.',
  });
}
