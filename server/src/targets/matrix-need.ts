/** The instruction that a matrix op needs, and the nearest ones that a chip has. */

import type { Operation } from '../ir/operation';
import type { Chip } from './chips';
import {
  chipsWithProduct,
  MATRIX_INSTRUCTIONS,
  MATRIX_OPS,
  type MatrixInstruction,
  type MatrixProduct,
  matrixProductOf,
} from './matrix-instructions';
import type { Need } from './needs';

export function matrixNeedOf(op: Operation): Need[] {
  const product = MATRIX_OPS.includes(op.name) ? matrixProductOf(op) : undefined;
  if (!product) return [];
  const names = chipsWithProduct(product);
  return [
    {
      what: describe(product),
      isMetBy: ({ name }) => names.includes(name),
      insteadOn: (chip) => offers(chip, product),
    },
  ];
}

function describe({ op, shape, a, b, result, length }: MatrixProduct): string {
  const sources = a === b ? a : `${a} and ${b}`;
  const share = op === 'amdgpu.wmma' ? ` with ${length} values for each lane` : '';
  return `${shape ? `${spell(shape)} ` : ''}${op} from ${sources} to ${result}${share}`;
}

function offers(chip: Chip, { op, a, b, result }: MatrixProduct): string {
  const all = MATRIX_INSTRUCTIONS.filter(({ chips }) => chips.includes(chip.name));
  if (all.length === 0) return 'It has no matrix instructions.';
  const ofOp = all.filter((each) => each.op === op);
  if (ofOp.length === 0) return `It multiplies matrices with ${list(all.map((each) => each.op))} instead.`;
  const ofSources = ofOp.filter(({ sources }) => sources.includes(a) && sources.includes(b));
  if (ofSources.length === 0) return `It has sources of ${list(ofOp.flatMap(({ sources }) => sources))}.`;
  const ofTypes = ofSources.filter((each) => each.result === result);
  if (ofTypes.length === 0) return `For these sources it has results of ${list(ofSources.map((each) => each.result))}.`;
  return `For these types it has ${list(ofTypes.map(withLengths))}.`;
}

const withLengths = ({ shape, lengths }: MatrixInstruction): string =>
  lengths ? `${shape} with ${lengths.join(' or ')} values for each lane` : spell(shape);

const spell = (shape: string): string => shape.replace(/\*(\d+)/, ' ($1 blocks)');

const list = (words: readonly string[]): string => [...new Set(words)].join(', ');
