/** The shape of an MFMA, WMMA or `mma.sync`, each lane's share of it, and the chips that have it. */

import { valueCount } from '../../dialects/common/operands';
import { integerOf, integersOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { elementTypeOrSelf } from '../../ir/type-queries';
import type { Chip } from '../../targets/chips';
import { mmaLayout } from '../../targets/lane-layouts';
import { chipsWithProduct, laneLayoutOf, type MatrixProduct, matrixProductOf } from '../../targets/matrix-instructions';
import { namesOf } from '../../targets/wave-size';
import { columns, type Paragraph, sentence } from '../prose';
import { drawLaneLayout } from './lane-layout';

export function drawMatrixProduct(op: Operation, targets: readonly Chip[]): Paragraph[] {
  const product = matrixProductOf(op);
  if (!product) return [];
  const readings = (product.shape ? [product.shape] : impliedShapes(op, product)).map((shape) => ({
    shape,
    having: [...new Set(chipsWithProduct({ ...product, shape }))],
  }));
  const onTarget = readings.filter(({ having }) => targets.some(({ name }) => having.includes(name)));
  return (onTarget.length > 0 ? onTarget : readings).flatMap(({ shape, having }) => {
    const table = drawShape(op, product, shape, ['sourceA', 'sourceB', 'destC']);
    return table.length > 0 ? [...table, availability(having, targets), ...drawLanes(op, { ...product, shape })] : [];
  });
}

export function drawMmaSync(op: Operation): Paragraph[] {
  const operands = ['matrixA', 'matrixB', 'matrixC'];
  const elements = operands.map((name) => elementTypeOrSelf(op.operand(name).type));
  const [m, n, k] = integersOf(op.attribute('mmaShape')) ?? [];
  const [source] = elements;
  if (!('width' in source) || op.problems.some(({ severity }) => severity === 'error')) return [];
  const [a, b, result] = elements.map((type) => printType(type));
  const table = drawShape(op, { a, b, result }, `${m}x${n}x${k}`, operands);
  return table.length > 0 ? [...table, ...drawLaneLayout(mmaLayout({ m, n, k, blocks: 1 }, source.width))] : [];
}

function drawLanes(op: Operation, product: MatrixProduct): Paragraph[] {
  if (chipsWithProduct(product).length === 0) return [];
  const layout = laneLayoutOf(
    product,
    valueCount(op.operand('destC').type),
    integerOf(op.attribute('subwordOffset')) ?? 0,
  );
  const isPermuted =
    op.name === 'amdgpu.mfma' && (integerOf(op.attribute('cbsz')) || (op.enumKeyword('blgp') ?? 'none') !== 'none');
  const caveat = sentence('This is before cbsz, abid and blgp make lanes read the sources of other lanes.');
  return [...drawLaneLayout(layout), ...(layout && isPermuted ? [caveat] : [])];
}

/** A `wmma` that spells no shape is 16x16x16, but RDNA4 takes twice as many `i4` as results to mean 16x16x32. */
function impliedShapes(op: Operation, { a, length }: MatrixProduct): string[] {
  if (a !== 'i4' || length !== 2 * valueCount(op.operand('destC').type)) return ['16x16x16'];
  // RDNA3 holds 16 of each source in every lane.
  return length === 16 ? ['16x16x16', '16x16x32'] : ['16x16x32'];
}

function drawShape(
  op: Operation,
  { a, b, result }: Pick<MatrixProduct, 'a' | 'b' | 'result'>,
  shape: string,
  operands: readonly string[],
): Paragraph[] {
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
      ['A', `${m}×${k} ${a}${sparsity}`, share(operands[0])],
      ['B', `${k}×${n} ${b}`, share(operands[1])],
      ['C, D', `${m}×${n} ${result}`, share(operands[2])],
    ]),
  ];
}

function availability(having: readonly string[], targets: readonly Chip[]): Paragraph {
  if (having.length === 0) return sentence('No known chip has this shape with these types.');
  const lacking = targets.filter(({ name }) => !having.includes(name));
  return sentence(`Chips: ${having.join(', ')}.${lacking.length > 0 ? ` Not on ${namesOf(lacking)}.` : ''}`);
}
