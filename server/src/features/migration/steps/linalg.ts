/** The steps for the linalg and transform dialects. The tables before LLVM 19 lack both, so those steps read text. */
import { keywordOf } from '../../../ir/attribute-queries';
import { differ } from '../../../ir/type-queries';
import { insert } from '../../fixes/item-text';
import type { OpSite } from '../op-site';
import { alsoOpaque, left, type Outcome, removedOps, renameOps, rewrite, type Step } from '../step';
import { typeIterators } from './vector-reductions';

const renameIn = (to: number, prefix: string, names: Readonly<Record<string, string>>): Step =>
  renameOps(to, Object.fromEntries(Object.entries(names).map(([old, name]) => [prefix + old, prefix + name])));

/** Products that had their element types in their names. */
const TYPED_PRODUCTS = ['matmul', 'batch_matmul', 'matvec', 'vecmat', 'dot'].flatMap((name) =>
  ['i8_i8_i32', 'i16_i16_i32', 'i32_i32_i32'].map((types) => [`${name}_${types}`, name]),
);

/** The dimensions that index the two factors; `b` is the batch. */
const TRANSPOSED_PRODUCTS: Readonly<Record<string, readonly [string, string]>> = {
  matmul_transpose_a: ['k, m', 'k, n'],
  matmul_transpose_b: ['m, k', 'n, k'],
  batch_matmul_transpose_a: ['b, k, m', 'b, k, n'],
  batch_matmul_transpose_b: ['b, m, k', 'b, n, k'],
};

export const LINALG_STEPS: readonly Step[] = [
  renameOps(14, {
    'linalg.tensor_expand_shape': 'tensor.expand_shape',
    'linalg.tensor_collapse_shape': 'tensor.collapse_shape',
    'linalg.pad_tensor': 'tensor.pad',
  }),
  renameOps(14, { 'linalg.yield': 'tensor.yield' }, ({ op }) => op.parent?.name === 'linalg.pad_tensor'),
  renameIn(14, 'linalg.', {
    ...Object.fromEntries(TYPED_PRODUCTS),
    conv_1d_input_nwc_filter_wcf: 'conv_1d_nwc_wcf',
    conv_2d_input_nhwc_filter_hwcf: 'conv_2d_nhwc_hwcf',
    conv_3d_input_ndhwc_filter_dhwcf: 'conv_3d_ndhwc_dhwcf',
    depthwise_conv_2d_input_nhwc_filter_hwc: 'depthwise_conv_2d_nhwc_hwc',
    depthwise_conv_2d_input_nhwc_filter_hwcf: 'depthwise_conv_2d_nhwc_hwcm',
  }),
  alsoOpaque(rewrite(14, 'linalg.copy', copyAsMemRef)),
  alsoOpaque(
    removedOps(
      14,
      'linalg.conv linalg.pooling_max linalg.pooling_min linalg.pooling_sum linalg.matmul_column_major linalg.range',
      "it is gone; use a named op for its layout, or 'linalg.generic'",
    ),
  ),

  alsoOpaque(rewrite(15, 'linalg.fill', fillWithInsAndOuts)),
  alsoOpaque(removedOps(15, 'linalg.tiled_loop', "it is gone; write the loop with 'scf' ops")),

  alsoOpaque(rewrite(16, 'linalg.init_tensor', emptyTensor)),
  rewrite(16, 'linalg.generic', (site) => (site.isGeneric ? typeIterators(site, 'linalg') : undefined)),

  renameIn(17, 'transform.', {
    'gpu.map_foreach_to_blocks': 'gpu.map_forall_to_blocks',
    'gpu.map_nested_foreach_to_threads': 'gpu.map_nested_forall_to_threads',
    'structured.tile_reduction_using_foreach_thread': 'structured.tile_reduction_using_forall',
    'structured.tile_to_foreach_thread_op': 'structured.tile_to_forall_op',
  }),

  alsoOpaque(
    rewrite(19, 'linalg.matmul_unsigned', (site) => {
      const cast = 'cast = #linalg.type_fn<cast_unsigned>';
      return [site.rename('linalg.matmul'), site.addAttributes(cast, site.isGeneric ? undefined : site.op.focusEnd)];
    }),
  ),
  alsoOpaque(
    rewrite(19, 'transform.structured.tile transform.structured.tile_to_scf_for', (site) => {
      const sizes = site.match(/^\s*%[\w$.#-]+(\s*)\[/);
      return sizes && site.replace(sizes.range(1), ' tile_sizes ');
    }),
  ),
  renameIn(19, 'transform.structured.', {
    tile: 'tile_using_for',
    tile_to_scf_for: 'tile_using_for',
    tile_to_forall_op: 'tile_using_forall',
    tile_reduction_using_scf: 'tile_reduction_using_for',
    masked_vectorize: 'vectorize',
  }),
  // The op that has this name now gives no result.
  renameOps(
    19,
    { 'transform.structured.vectorize': 'transform.structured.vectorize_children_and_apply_patterns' },
    (site) => site.match(/->\s*(?:\(\s*)?!/) !== undefined || site.op.results.length > 0,
  ),

  rewrite(21, 'linalg.elemwise_unary linalg.elemwise_binary', elementwise),

  ...Object.entries(TRANSPOSED_PRODUCTS).map(([name, factors]) =>
    rewrite(22, `linalg.${name}`, (site) => indexProduct(site, name.replace(/_transpose_.$/, ''), factors)),
  ),
];

/** `(%a, %b) : type, type`, with an optional dictionary. */
const CALL_FORM = /^\s*\(\s*(%[\w$.#-]+)\s*,\s*(%[\w$.#-]+)\s*\)\s*(\{[\s\S]*\})?\s*:\s*/;

function copyAsMemRef(site: OpSite): Outcome {
  const head = site.match(CALL_FORM);
  const second = site.match(/(\s*,)\s*(?:memref<(?:[^<>]|->|<(?:[^<>]|->)*>)*>|![\w$.]+)\s*$/);
  if (!head || !second || head.groups[3]) return left("write it as 'memref.copy' or 'linalg.transpose'");
  const [, source, target] = head.groups;
  return [
    site.rename('memref.copy'),
    site.replace(head, ` ${source}, ${target} : `),
    site.replace(second.range(1), ' to'),
  ];
}

function fillWithInsAndOuts(site: OpSite): Outcome {
  const types = /([^,]+?)\s*,\s*(\S[\s\S]*?)(?=\s*->\s*(?:tensor|!)|\s*$)/;
  const whole = site.match(new RegExp(CALL_FORM.source + types.source));
  if (!whole) return undefined;
  const [, value, output, attributes, valueType, outputType] = whole.groups;
  const operands = `ins(${value} : ${valueType}) outs(${output} : ${outputType})`;
  return site.replace(whole, attributes ? ` ${attributes} ${operands}` : ` ${operands}`);
}

/** The static sizes are in the type already. */
function emptyTensor(site: OpSite): Outcome {
  if (site.isGeneric) return [site.rename('tensor.empty'), ...site.removeAttributes('static_sizes')];
  const sizes = site.match(/^\s*\[[^\]]*\]/);
  const dynamic = sizes?.groups[0].match(/%[\w$.#-]+/g) ?? [];
  return sizes && [site.rename('tensor.empty'), site.replace(sizes, `(${dynamic.join(', ')})`)];
}

function elementwise(site: OpSite): Outcome {
  const { op } = site;
  if (site.isGeneric) return left("write it as 'linalg.elementwise'");
  if (op.operands.some(({ type }) => differ(type, op.operands[0].type))) {
    return left("'linalg.elementwise' neither casts nor broadcasts its operands by itself");
  }
  const byDefault = op.name === 'linalg.elemwise_unary' ? 'exp' : 'add';
  const kind = keywordOf(op.attribute('fun')) ?? byDefault;
  const removals = site.removeAttributes('fun', 'cast');
  // A dictionary that came first takes the space before it along.
  const end = removals[0]?.start === site.tokens[0].start ? removals[0].start : op.focusEnd;
  const head = `linalg.elementwise kind=#linalg.elementwise_kind<${kind}>`;
  return [site.replace({ start: op.focusStart, end }, head), ...removals];
}

function indexProduct(site: OpSite, name: string, factors: readonly string[]): Outcome {
  if (site.isGeneric) return left(`write it as 'linalg.${name}' with 'indexing_maps'`);
  const batch = name === 'matmul' ? '' : 'b, ';
  const maps = [...factors, `${batch}m, n`].map((results) => `affine_map<(${batch}m, n, k) -> (${results})>`);
  return [site.rename(`linalg.${name}`), insert(site.op.focusEnd, ` indexing_maps = [${maps.join(', ')}]`)];
}
