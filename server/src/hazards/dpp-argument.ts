/** Arguments of `amdgpu.dpp` that its verifier does not look at. */
import { integerOf } from '../ir/attribute-queries';
import type { Attribute } from '../ir/attributes';
import type { Operation } from '../ir/operation';
import { printAttribute } from '../ir/print';
import { hazard, type Site } from './hazard';

const FULL_MASK = 0xf;
const MASKS = [
  ['row_mask', 'row'],
  ['bank_mask', 'bank'],
];
const ROW_SHIFTS = ['row_shl', 'row_shr', 'row_ror'];

const example = (mask: string): string => `func.func @shift(%old: f32, %value: f32) -> f32 {
  %moved = amdgpu.dpp %old %value row_shr(1 : i32) {row_mask = ${mask} : i32} : f32
  return %moved : f32
}`;

export const dppArgument = hazard('dpp-argument', {
  summary: 'A DPP permutation or shift that is not made of integers, or a mask of more than four bits.',
  explanation:
    '`mlir-opt` accepts any attribute as a `quad_perm` entry or a shift amount, but the lowering reads each as an ' +
    'integer, and crashes or moves the wrong lanes. `row_mask` and `bank_mask` have one bit for each of four rows or ' +
    'banks. Higher bits are dropped, so `row_mask = 16` writes no lane at all.',
  bad: example('16'),
  good: example('8'),
  ops: ['amdgpu.dpp'],
  inspect({ op }, site) {
    inspectArgument(op, site);
    for (const [name, unit] of MASKS) inspectMask(name, unit, integerOf(op.attribute(name)) ?? FULL_MASK, site);
  },
});

function inspectArgument(op: Operation, site: Site): void {
  const argument = op.attribute('permArgument');
  const kind = op.enumKeyword('kind') ?? '';
  if (kind === 'quad_perm' && argument?.kind === 'array') {
    const entry = argument.elements.find(isNoInteger);
    if (!entry) return;
    site.warn(`quad_perm entry ${printAttribute(entry)} is not an integer`, {
      hint: "Name the source of each of a quad's lanes by an integer from 0 to 3, as in quad_perm([1, 0, 3, 2]).",
    });
  } else if (argument && ROW_SHIFTS.includes(kind) && isNoInteger(argument)) {
    site.warn(`${kind} amount ${printAttribute(argument)} is not an integer`, {
      hint: `Give one integer from 1 to 15, as in ${kind}(1 : i32).`,
    });
  }
}

function inspectMask(name: string, unit: string, mask: number, site: Site): void {
  const kept = mask & FULL_MASK;
  if (kept === mask) return;
  const effect = kept === 0 ? ', so no lane is written' : '';
  site.warn(`${name} = ${mask} does not fit in four bits and acts as ${kept}${effect}`, {
    hint: `Use 0 to 15, one bit for each ${unit}.`,
  });
}

const isNoInteger = ({ kind }: Attribute): boolean => kind !== 'integer-attr' && kind !== 'opaque-attr';
