/** What an nvvm, nvgpu, rocdl or gpu op asks of its chip, and a WMMA op of the wave. */

import type { Operation } from '../ir/operation';
import { bitWidth, elementCount, elementTypeOrSelf } from '../ir/type-queries';
import type { Type } from '../ir/types';
import type { Chip } from './chips';
import { instructionsOf } from './instructions';
import type { Need } from './needs';
import { availabilityOf, standInFor } from './op-availability';

const FORM_WORDS: Readonly<Record<string, string>> = {
  small: 'of this shape and type',
  large: 'of this shape and type',
  f64: 'of this shape for f64',
  wide: 'for bf16, tf32 or f64',
  even: 'that rounds with rn or rz',
  cluster: 'with cluster scope',
  masked: 'with a byte mask',
  'gather-or-wide': 'in this mode',
};

export function instructionNeedsOf(op: Operation): Need[] {
  const needs = instructionsOf(op).flatMap((instruction): Need[] => {
    const availability = availabilityOf(instruction);
    if (!availability) return [];
    const [name, form] = instruction.split(':');
    const vendor = name.startsWith('nvvm') ? 'NVIDIA' : 'AMD';
    const subject = name === op.name ? name : `instruction for ${op.name}`;
    return [
      {
        what: form ? `${subject} ${FORM_WORDS[form] ?? `in its ${form} form`}` : subject,
        // Another vendor lowers a gpu op in its own way.
        isMetBy: (chip) => chip.vendor !== vendor || [undefined, ...availability.chips].includes(standInFor(chip)),
        isKnownOn: ({ name }) => availability.chips.includes(name),
        ptx: availability.ptx,
      },
    ];
  });
  return [...needs, ...wmmaSourceNeedOf(op)];
}

/** The WMMA ops of gfx11 and gfx120x, whose operands depend on the chip and the wave. */
const RDNA_WMMA = /^rocdl\.wmma\.\w+\.16x16x(?:16\.\w+|32\.iu4)$/;
const TILE = 16 * 16;

const lengthOf = (type: Type): number => (type.kind === 'vector' ? elementCount(type.shape) : 1);
const elementBitsOf = (type: Type): number => bitWidth(elementTypeOrSelf(type)) ?? 0;

/** The wave size that a WMMA op's result is sized for; undefined for other ops, and where it fits none. */
export function wmmaWaveOf(op: Operation, { name }: Chip): number | undefined {
  if ((op.name !== 'amdgpu.wmma' && !RDNA_WMMA.test(op.name)) || !/^gfx(11|120|12-)/.test(name)) return undefined;
  const { type } = op.results[0];
  // gfx11 gives a 16-bit sum a whole register.
  const padding = name.startsWith('gfx11') && elementBitsOf(type) === 16 ? 2 : 1;
  const lanes = (TILE * padding) / lengthOf(type);
  return lanes === 32 || lanes === 64 ? lanes : undefined;
}

function wmmaSourceNeedOf(op: Operation): Need[] {
  if (!RDNA_WMMA.test(op.name)) return [];
  const { type } = op.operands[0];
  const bits = lengthOf(type) * elementBitsOf(type);
  const rowBits = (op.name.includes('x32.') ? 32 : 16) * Number(/\d+$/.exec(op.name)?.[0]);
  // A lane of gfx11 holds a whole row. gfx12 spreads the 16 rows over the wave, at least a register to each lane.
  const fits = (chip: Chip): boolean => {
    const lanes = wmmaWaveOf(op, chip);
    return !!lanes && bits === (chip.name.startsWith('gfx11') ? rowBits : Math.max(32, (rowBits * 16) / lanes));
  };
  return [
    {
      what: `${op.name} with operands of these lengths`,
      isMetBy: (chip) => chip.matrixFamily !== 'wmma' || fits(chip),
      isKnownOn: fits,
    },
  ];
}
