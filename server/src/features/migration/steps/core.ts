/** The steps for the language itself and the core dialects. */
import { integerOf, integersOf } from '../../../ir/attribute-queries';
import { left, renameKeywords, renameOps, respell, rewrite, type Step } from '../step';
import { LANGUAGE_STEPS } from './language';
import { LOOP_STEPS } from './loops';
import { MEMREF_STEPS } from './memref';
import { MEMREF_LAYOUT_STEPS } from './memref-layouts';
import { MESH_STEPS } from './mesh';
import { STANDARD_STEPS } from './standard';

/** LLVM 22 numbers the kinds of atomic operation anew, all but the first two. A name means the same in each release. */
const isRenumbered = (kind: number): boolean => kind > 1;

export const CORE_STEPS: readonly Step[] = [
  ...LANGUAGE_STEPS,
  ...STANDARD_STEPS,
  ...LOOP_STEPS,
  ...MEMREF_STEPS,
  ...MEMREF_LAYOUT_STEPS,
  ...MESH_STEPS,
  respell(20, /("(?:[^"\\\n]|\\.)*")\s*:(?=\s*#dlti\.target_device_spec\b)/, '$1 ='),
  rewrite(14, 'async.runtime.add_ref async.runtime.drop_ref', (site) => {
    const type = site.match(/\bcount\s*=\s*\w+\s*:\s*(i32)/);
    return type && site.replace(type.range(1), 'i64');
  }),
  renameOps(16, { 'math.abs': 'math.absf' }),
  // The old ops passed a NaN on, which `maxnumf` and `minnumf` do not.
  renameOps(19, { 'arith.maxf': 'arith.maximumf', 'arith.minf': 'arith.minimumf' }),
  renameKeywords(19, 'memref.atomic_rmw affine.parallel', {
    maxf: 'maximumf',
    minf: 'minimumf',
    '"maxf"': '"maximumf"',
    '"minf"': '"minimumf"',
  }),
  rewrite(22, 'memref.atomic_rmw', (site) => {
    const { op } = site;
    if (!site.isGeneric || !isRenumbered(integerOf(op.attribute('kind')) ?? 0)) return undefined;
    const [value, memref, ...indices] = op.operands.map((use) => site.name(use));
    const [element, type] = op.operands.map((use) => site.typeText(use.type));
    const others = site.dictionaries.flatMap(({ entries }) => entries).filter(({ name }) => name !== 'kind');
    const attributes = others.length > 0 ? ` {${others.map((entry) => site.text(entry)).join(', ')}}` : '';
    const operands = `${value}, ${memref}[${indices.join(', ')}]${attributes}`;
    return site.replaceOp(`${op.name} ${op.enumKeyword('kind')} ${operands} : (${element}, ${type}) -> ${element}`);
  }),
  rewrite(22, 'affine.parallel', (site) =>
    site.isGeneric && integersOf(site.op.attribute('reductions'))?.some(isRenumbered)
      ? left("the numbers in 'reductions' mean other kinds from LLVM 22 on; the custom form names them")
      : undefined,
  ),
];
