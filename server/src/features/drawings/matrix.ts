/** The shape of an MFMA or WMMA, each lane's share of it, and the chips that have it. */

import { valueCount } from '../../dialects/common/operands';
import type { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { elementTypeOrSelf } from '../../ir/type-queries';
import type { Chip } from '../../targets/chips';
import { chipsWithProduct, type MatrixProduct, matrixProductOf } from '../../targets/matrix-instructions';
import { namesOf } from '../../targets/wave-size';
import { columns, type Paragraph, sentence } from '../prose';

export function drawMatrixProduct(op: Operation, targets: readonly Chip[]): Paragraph[] {
  const product = matrixProductOf(op);
  if (!product) return [];
  const readings = (product.shape ? [product.shape] : impliedShapes(op, product)).map((shape) => ({
    shape,
    having: [...new Set(chipsWithProduct({ ...product, shape }))],
  }));
  const onTarget = readings.filter(({ having }) => targets.some(({ name }) => having.includes(name)));
  return (onTarget.length > 0 ? onTarget : readings).flatMap(({ shape, having }) => {
    const table = drawShape(op, product, shape);
    return table.length > 0 ? [...table, availability(having, targets)] : [];
  });
}

/** A `wmma` that spells no shape is 16x16x16, but RDNA4 takes twice as many `i4` as results to mean 16x16x32. */
function impliedShapes(op: Operation, { a, length }: MatrixProduct): string[] {
  if (a !== 'i4' || length !== 2 * valueCount(op.operand('destC').type)) return ['16x16x16'];
  // RDNA3 holds 16 of each source in every lane.
  return length === 16 ? ['16x16x16', '16x16x32'] : ['16x16x32'];
}

function drawShape(op: Operation, { a, b, result }: MatrixProduct, shape: string): Paragraph[] {
  const [m, n, k, blocks = 1] = shape.split(/[x*]/).map(Number);
  if (![m, n, k, blocks].every((size) => size > 0)) return [];
  const share = (operand: string): string => {
    const { type } = op.operand(operand);
    return `${valueCount(type)} × ${printType(elementTypeOrSelf(type))}`;
  };
  const sparsity = op.name === 'amdgpu.sparse_mfma' ? ', 2:4 sparse' : '';
  return [
    sentence(`D = A × B + C, with M×N×K = ${m}×${n}×${k}${blocks > 1 ? `, on ${blocks} blocks at once` : ''}:`),
    columns([
      ['', 'Matrix', 'Each lane holds'],
      ['A', `${m}×${k} ${a}${sparsity}`, share('sourceA')],
      ['B', `${k}×${n} ${b}`, share('sourceB')],
      ['C, D', `${m}×${n} ${result}`, share('destC')],
    ]),
  ];
}

function availability(having: readonly string[], targets: readonly Chip[]): Paragraph {
  if (having.length === 0) return sentence('No known chip has this shape with these types.');
  const lacking = targets.filter(({ name }) => !having.includes(name));
  return sentence(`Chips: ${having.join(', ')}.${lacking.length > 0 ? ` Not on ${namesOf(lacking)}.` : ''}`);
}
