/** The steps for vectors, tensors and the ops on them. */
import { integersOf } from '../../../ir/attribute-queries';
import { printType } from '../../../ir/print';
import { notUnderstood } from '../../../ir/problem';
import { elementTypeOrSelf } from '../../../ir/type-queries';
import { INDEX, vectorType } from '../../../ir/types';
import type { Edit } from '../../fixes/fix';
import { insert } from '../../fixes/item-text';
import type { OpSite } from '../op-site';
import { left, moveOps, type Outcome, removedOps, renameOps, respell, rewrite, type Step } from '../step';
import { LINALG_STEPS } from './linalg';
import { TENSOR_STEPS } from './tensor';
import { REDUCTION_STEPS } from './vector-reductions';

const TRANSFERS = 'vector.transfer_read vector.transfer_write';

/** A square mask is valid in both orders, so only its name can tell a second run that it is transposed. */
const TRANSPOSED_MASK = 'mask_in_memory_order';

export const VECTOR_STEPS: readonly Step[] = [
  ...REDUCTION_STEPS,
  ...TENSOR_STEPS,
  ...LINALG_STEPS,

  removedOps(16, 'vector.extract_map vector.insert_map', 'distribute the vector with a warp op instead'),
  rewrite(16, TRANSFERS, transposeMask),

  // One pair of brackets used to hold all the scalable dimensions.
  respell(17, /(?<=\bvector<[\dx]{0,64})\[\d+(?:x\d+)+\]/, (text) => text.replaceAll('x', ']x[')),
  rewrite(17, 'vector.contract', ({ op }) =>
    op.operands.length > 3 ? left("masks of the factors are gone; 'vector.mask' masks the iteration space") : undefined,
  ),

  rewrite(19, 'vector.extract vector.insert', (site) => [...respellPosition(site), ...addExtractedType(site)]),
  denseArray(19, 'vector.transpose', 'transp', 'permutation'),
  rewrite(19, TRANSFERS, addInBounds),

  denseArray(20, 'vector.shuffle', 'mask'),
  denseArray(20, 'vector.constant_mask', 'mask_dim_sizes'),
  denseArray(20, 'vector.multi_reduction', 'reduction_dims'),
  moveOps(20, 'vector', 'gpu', 'warp_execute_on_lane_0'),
  renameOps(20, { 'vector.yield': 'gpu.yield' }, ({ op }) => op.parent?.name === 'vector.warp_execute_on_lane_0'),
  removedOps(20, 'vector.reshape', "no op takes its place; 'vector.shape_cast' changes a static shape"),

  rewrite(22, 'vector.splat', addSplatSource),
  rewrite(22, 'vector.extractelement vector.insertelement', indexElement),
  rewrite(22, 'vector.flat_transpose', (site) => {
    const arrow = site.isGeneric ? undefined : site.tokens.findLast(({ text }) => text === '->');
    return arrow && site.replace(arrow, 'into');
  }),
  renameOps(22, {
    'vector.splat': 'vector.broadcast',
    'vector.extractelement': 'vector.extract',
    'vector.insertelement': 'vector.insert',
    'vector.flat_transpose': 'llvm.intr.matrix.transpose',
    'vector.matrix_multiply': 'llvm.intr.matrix.multiply',
  }),
];

/** A list of integers that became a dense array, which only shows in a dictionary. */
function denseArray(to: number, ops: string, name: string, newName = name): Step {
  return rewrite(to, ops, (site) => denseArrayEdits(site, name, newName));
}

function denseArrayEdits(site: OpSite, name: string, newName: string): Edit[] {
  const [entry, values] = [site.entry(name), integersOf(site.op.attribute(name))];
  if (!entry || !values) return [];
  return [site.replace(entry, `${newName} = array<i64${values.length > 0 ? ': ' : ''}${values.join(', ')}>`)];
}

/** A position was a list of attributes, whose elements could have types. */
function respellPosition(site: OpSite): Edit[] {
  if (site.isGeneric) return denseArrayEdits(site, 'position', 'static_position');
  const list = site.match(/\[[^\]]*\]/);
  return list?.groups[0].includes(':') ? [site.replace(list, site.text(list).replace(/\s*:\s*i64/g, ''))] : [];
}

/** Inserts before the last type of an op whose text ends with one. */
function beforeType(site: OpSite, text: string): Edit {
  return insert((site.types.findLast(({ type }) => type.kind === 'vector') ?? notUnderstood()).range.start, text);
}

function addExtractedType(site: OpSite): Edit[] {
  const { op } = site;
  if (site.isGeneric || op.name !== 'vector.extract' || site.isFollowedBy('from')) return [];
  const source = op.operands[0].type;
  const depth = integersOf(op.attribute('position'))?.length;
  if (source.kind !== 'vector' || depth === undefined) return [];
  const { shape, element, scalable } = source;
  const result = depth < shape.length ? vectorType(shape.slice(depth), element, scalable.slice(depth)) : element;
  return [beforeType(site, `${printType(result)} from `)];
}

function addSplatSource(site: OpSite): Outcome {
  if (site.isGeneric) return undefined;
  return beforeType(site, `${printType(elementTypeOrSelf(site.op.results[0].type))} to `);
}

/** The position could be any integer, which was read as unsigned; now it is an `index`. */
function indexElement(site: OpSite): Outcome {
  const { op } = site;
  const isExtract = op.name === 'vector.extractelement';
  const [vector, position] = op.operands.slice(isExtract ? 0 : 1);
  const edits: Edit[] = [];
  let index = position ? site.name(position) : '';
  if (position && position.type !== INDEX) {
    const cast = site.fresh('index');
    edits.push(site.before(`${cast} = arith.index_castui ${index} : ${site.typeText(position.type)} to index`));
    index = cast;
  }
  if (site.isGeneric) {
    const written = position && site.types.findLast(({ type, range }) => type === position.type && isInput(range.end));
    const use = position && site.match(/(%[\w$.#-]+)\s*\)/);
    if (written && use) edits.push(site.replace(use.range(1), index), site.replace(written.range, 'index'));
    // The least integer stands for a position that an operand gives.
    return [...edits, site.addAttributes(`static_position = array<i64${position ? `: ${-(2n ** 63n)}` : ''}>`)];
  }
  const list = site.match(/\[[^\]]*\]/) ?? notUnderstood();
  const element = printType(elementTypeOrSelf(vector.type));
  return [...edits, site.replace(list, `[${index}]`), beforeType(site, `${element} ${isExtract ? 'from' : 'into'} `)];

  function isInput(end: number): boolean {
    return end <= (site.tokens.findLast(({ text }) => text === '->')?.start ?? 0);
  }
}

/** A mask had its dimensions in the order of the vector, and now has them in the order of memory. */
function transposeMask(site: OpSite): Outcome {
  const mask = site.op.optionalOperand('mask');
  const map = site.op.attribute('permutation_map');
  if (mask?.type.kind !== 'vector' || map?.kind !== 'affine-map') return undefined;
  if (mask.name.startsWith(`%${TRANSPOSED_MASK}`)) return undefined;
  const dimensions = map.results.flatMap((result) => (result.kind === 'dimension' ? result.position : []));
  const order = dimensions.map((_, index) => index).sort((a, b) => dimensions[a] - dimensions[b]);
  if (order.every((from, index) => from === index)) return undefined;
  if (site.isGeneric) return left('its mask must be transposed into the order of memory');
  const { shape, element } = mask.type;
  const transposed = vectorType(
    order.map((from) => shape[from]),
    element,
  );
  const name = site.fresh(TRANSPOSED_MASK);
  const types = `${printType(mask.type)} to ${printType(transposed)}`;
  const use = site.match(/\]\s*(?:,\s*%[\w$.#-]+\s*)?,\s*(%[\w$.#-]+)/) ?? notUnderstood();
  return [
    site.before(`${name} = vector.transpose ${site.name(mask)}, [${order.join(', ')}] : ${types}`),
    site.replace(use.range(1), name),
  ];
}

/** The custom form supplies the default itself. */
function addInBounds(site: OpSite): Outcome {
  const map = site.op.attribute('permutation_map');
  if (!site.isGeneric || site.entry('in_bounds') || map?.kind !== 'affine-map') return undefined;
  return site.addAttributes(`in_bounds = [${map.results.map(({ kind }) => kind === 'constant').join(', ')}]`);
}
