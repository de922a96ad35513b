/** The steps for the language itself and the core dialects. */
import { renameKeywords, renameOps, respell, rewrite, type Step } from '../step';
import { LANGUAGE_STEPS } from './language';
import { STANDARD_STEPS } from './standard';

export const CORE_STEPS: readonly Step[] = [
  ...LANGUAGE_STEPS,
  ...STANDARD_STEPS,
  rewrite(14, 'async.runtime.add_ref async.runtime.drop_ref', (site) => {
    const type = site.match(/\bcount\s*=\s*\w+\s*:\s*(i32)/);
    return type && site.replace(type.range(1), 'i64');
  }),
  respell(16, /\boffset\s*:\s*([-\w?]+)\s*,\s*strides\s*:\s*(\[[^\]]*\])/, (_, { groups: [, offset, strides] }) =>
    offset === '0' ? `strided<${strides}>` : `strided<${strides}, offset: ${offset}>`,
  ),
  renameOps(16, { 'math.abs': 'math.absf' }),
  renameOps(17, {
    'scf.foreach_thread': 'scf.forall',
    'scf.foreach_thread.perform_concurrently': 'scf.forall.in_parallel',
  }),
  // The old ops passed a NaN on, which `maxnumf` and `minnumf` do not.
  renameOps(19, { 'arith.maxf': 'arith.maximumf', 'arith.minf': 'arith.minimumf' }),
  renameKeywords(19, 'memref.atomic_rmw affine.parallel', {
    maxf: 'maximumf',
    minf: 'minimumf',
    '"maxf"': '"maximumf"',
    '"minf"': '"minimumf"',
  }),
];
