/** What each named op stands for: how its loops index its operands, and what it computes from their elements. */
import type { AffineExpression, AffineMap } from '../../ir/affine';
import { affineAdd, affineDimension, affineScale } from '../../ir/affine-expressions';
import { affineMap, identityMap } from '../../ir/affine-maps';
import { integersOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { notUnderstood } from '../../ir/problem';
import * as bodies from './implied-bodies';
import { extentsOf, initsOf } from './operands';

export interface NamedOp {
  /**
   * A letter for the loop along each dimension of each operand, the init last. A loop that the init lacks is a
   * reduction. Undefined for an op that works element by element, at any rank.
   */
  readonly subscripts?: readonly string[];
  /** The first operand's letters along which a window slides. The window's own loops have their capitals. */
  readonly windowed?: string;
  readonly inputCount: number;
  readonly body: bodies.Body;
  /** Its second operand gives only the window's shape. */
  readonly isPooling?: boolean;
}

/** An empty subscript is a scalar, such as a zero point. */
const PRODUCTS: Readonly<Record<string, string>> = {
  dot: 'k,k,',
  matvec: 'mk,k,m',
  vecmat: 'k,kn,n',
  matmul: 'mk,kn,mn',
  matmul_transpose_a: 'km,kn,mn',
  matmul_transpose_b: 'mk,nk,mn',
  quantized_matmul: 'mk,kn,,,mn',
  mmt4d: 'MKmk,NKnk,MNmn',
  batch_matvec: 'bmk,bk,bm',
  batch_vecmat: 'bk,bkn,bn',
  batch_matmul: 'bmk,bkn,bmn',
  batch_matmul_transpose_a: 'bkm,bkn,bmn',
  batch_matmul_transpose_b: 'bmk,bnk,bmn',
  quantized_batch_matmul: 'bmk,bkn,,,bmn',
  batch_mmt4d: 'bMKmk,bNKnk,bMNmn',
  batch_reduce_matmul: 'bmk,bkn,mn',
};
const PRODUCT_LOOPS = 'bMNKmnk';

/** A convolution's name spells the layouts of its image and its filter, and a pooling's that of its image. */
const CONVOLUTIONS = `
  conv_1d conv_2d conv_3d conv_1d_nwc_wcf conv_1d_ncw_fcw conv_2d_nhwc_hwcf conv_2d_nhwc_hwcf_q conv_2d_nhwc_fhwc
  conv_2d_nhwc_fhwc_q conv_2d_nchw_fchw conv_2d_nchw_fchw_q conv_2d_ngchw_fgchw conv_2d_ngchw_gfchw
  conv_2d_ngchw_gfchw_q conv_2d_nhwgc_gfhwc conv_2d_nhwgc_gfhwc_q conv_3d_ndhwc_dhwcf conv_3d_ndhwc_dhwcf_q
  conv_3d_ncdhw_fcdhw depthwise_conv_1d_nwc_wc depthwise_conv_1d_ncw_cw depthwise_conv_1d_nwc_wcm
  depthwise_conv_2d_nhwc_hwc depthwise_conv_2d_nhwc_hwc_q depthwise_conv_2d_nchw_chw depthwise_conv_2d_nhwc_hwcm
  depthwise_conv_2d_nhwc_hwcm_q depthwise_conv_3d_ndhwc_dhwc depthwise_conv_3d_ncdhw_cdhw depthwise_conv_3d_ndhwc_dhwcm`;
const POOLINGS = `
  nwc_sum nwc_max nwc_min nwc_max_unsigned nwc_min_unsigned ncw_sum ncw_max nhwc_sum nhwc_max nhwc_min
  nhwc_max_unsigned nhwc_min_unsigned nchw_sum nchw_max ndhwc_sum ndhwc_max ndhwc_min`;
const ELEMENTWISE =
  'exp log abs ceil floor negf reciprocal round sqrt rsqrt square tanh erf add sub mul div div_unsigned max min powf select';

const words = (text: string): string[] => text.trim().split(/\s+/);
const scalarFunction = (word: string): string => ({ max: 'max_signed', min: 'min_signed', sum: 'add' })[word] ?? word;

/** By name, without the dialect's. The ops of every release are here. */
export function namedOps(): Map<string, NamedOp> {
  const ops = new Map<string, NamedOp>([
    ['copy', { inputCount: 1, body: bodies.converted }],
    ['fill', { inputCount: 1, body: bodies.converted }],
    ['fill_rng_2d', { subscripts: ['', '', '', 'mn'], inputCount: 3, body: bodies.randomNumber }],
    ['elemwise_unary', { inputCount: 1, body: bodies.chosenFunction('exp') }],
    ['elemwise_binary', { inputCount: 2, body: bodies.chosenFunction('add') }],
  ]);
  for (const name of words(ELEMENTWISE)) {
    const applied = scalarFunction(name);
    ops.set(name, { inputCount: bodies.arityOf(applied), body: bodies.applying(applied) });
  }
  for (const [name, subscripts] of Object.entries(PRODUCTS)) ops.set(name, product(subscripts.split(',')));
  for (const name of words(CONVOLUTIONS)) ops.set(name, convolution(name));
  for (const name of words(POOLINGS)) ops.set(`pooling_${name}`, pooling(name));
  return ops;
}

const product = (subscripts: readonly string[]): NamedOp => ({
  subscripts,
  inputCount: subscripts.length - 1,
  body: bodies.sumOfProducts,
});

function convolution(name: string): NamedOp {
  const [rank, ...layouts] = name.replace(/^.*conv_/, '').split('_');
  const windowed = 'dhw'.slice(-Number(rank[0]));
  const [image = windowed, filter = windowed, quantized] = layouts;
  const output = name.startsWith('depthwise') ? image + filter.replace(/[^m]/g, '') : image.replace('c', 'f');
  const window = filter.replace(/[dhw]/g, (letter) => letter.toUpperCase());
  return { ...product([image, window, ...(quantized ? ['', ''] : []), output]), windowed };
}

function pooling(name: string): NamedOp {
  const [image, ...reduction] = name.split('_');
  const windowed = image.replace(/[nc]/g, '');
  const body = bodies.pooled(scalarFunction(reduction.join('_')));
  return { subscripts: [image, windowed.toUpperCase(), image], windowed, inputCount: 2, body, isPooling: true };
}

/** The strides or dilations of a window, one for each of its dimensions. */
export function windowSteps(op: Operation, name: 'strides' | 'dilations', rank: number): readonly number[] {
  const written = op.attribute(name);
  const steps = written ? integersOf(written) : new Array<number>(rank).fill(1);
  return steps?.length === rank ? steps : notUnderstood();
}

/** The maps that a named op has where its text gives none. */
export function defaultMaps(op: Operation, { subscripts, windowed = '' }: NamedOp): AffineMap[] {
  if (!subscripts) {
    const rank = extentsOf(initsOf(op)[0] ?? notUnderstood()).length;
    return op.operands.map((use) => (extentsOf(use).length > 0 ? identityMap(rank) : affineMap(rank, 0, [])));
  }
  const used = new Set(subscripts.toReversed().join(''));
  const loops = windowed ? [...used] : [...PRODUCT_LOOPS].filter((letter) => used.has(letter));
  const loop = (letter: string): AffineExpression => affineDimension(loops.indexOf(letter));
  const [strides, dilations] = (['strides', 'dilations'] as const).map((name) =>
    op.definition?.declares(name) ? windowSteps(op, name, windowed.length) : [],
  );
  const slide = (letter: string): AffineExpression => {
    const axis = windowed.indexOf(letter);
    if (axis < 0) return loop(letter);
    const offset = affineScale(loop(letter.toUpperCase()), dilations[axis] ?? 1);
    return affineAdd(affineScale(loop(letter), strides[axis] ?? 1), offset);
  };
  return subscripts.map((letters, index) => affineMap(loops.length, 0, [...letters].map(index === 0 ? slide : loop)));
}
