/** The dialects of one vendor's chips: amdgpu, rocdl and nvvm. */

import { constantOf } from '../../../dataflow/constants';
import { integerOf, integersOf } from '../../../ir/attribute-queries';
import { printType } from '../../../ir/print';
import { elementCount, isDialectType, isInteger } from '../../../ir/type-queries';
import { respellMatrixShape } from '../../fixes/spellings/matrix-shapes';
import type { OpSite } from '../op-site';
import { left, type Outcome, removedOps, renameAttributes, renameOps, respell, rewrite, type Step } from '../step';
import { rangeOf } from './operand-groups';

/** Their pointer's type now says that the barrier is in shared memory. */
const SHARED_BARRIER_OPS = `cp.async.mbarrier.arrive mbarrier.init mbarrier.inval mbarrier.arrive
  mbarrier.arrive.nocomplete mbarrier.arrive.expect_tx mbarrier.try_wait.parity mbarrier.test.wait`.split(/\s+/);

const NARROW_FLOATS: Readonly<Record<string, string>> = {
  e2m3: 'f6E2M3FN',
  e3m2: 'f6E3M2FN',
  e4m3: 'f8E4M3FN',
  e5m2: 'f8E5M2',
  ue8m0: 'f8E8M0FNU',
};

/** Replaces the first match in a custom op. */
const reword = (to: number, ops: string, pattern: RegExp, text: (groups: readonly string[]) => string): Step =>
  rewrite(to, ops, (site) => {
    const match = site.isGeneric ? undefined : site.match(pattern);
    return match && site.replace(match, text(match.groups));
  });

export const GPU_TARGET_STEPS: readonly Step[] = [
  rewrite(22, 'amdgpu.mfma amdgpu.scaled_mfma amdgpu.wmma', writeMatrixShape),
  rewrite(22, 'amdgpu.fat_raw_buffer_cast', (site) => widen(site, 'validBytes', /(?<=>\s*,\s*)i32\b/)),
  rewrite(22, 'rocdl.make.buffer.rsrc', (site) => widen(site, 'numRecords', /(?<=\bi16\s*,\s*)i32\b/)),
  rewrite(20, 'rocdl.*', (site) => {
    const bounds = integersOf(site.op.attribute('range'));
    return bounds && site.setAttribute('range', `#llvm.constant_range<i32, ${bounds.join(', ')}>`);
  }),
  rewrite(19, 'nvgpu.*', indexBarrier),
  respell(19, /!nvgpu\.mbarrier\.barrier\b/, '!nvgpu.mbarrier.group'),
  rewrite(22, 'nvvm.cp.async.bulk.tensor.shared.cluster.global', copyToCluster),
  reword(22, 'nvvm.cp.async.bulk.tensor.global.shared.cta', /(?:\s*,\s*i(?:1|32|64))+\s*$/, () => ''),
  renameAttributes(16, 'nvgpu.device_async_copy', { numElements: 'dstElements' }),
  rewrite(14, 'nvvm.shfl.sync.bfly', (site) => {
    if (site.isGeneric) return [site.rename('nvvm.shfl.sync'), site.addAttributes('kind = #nvvm<"shfl_kind bfly">')];
    const colon = site.match(/:/);
    const value = site.typeText(site.op.operands[1].type);
    return colon && [site.replace(site.nameRange, 'nvvm.shfl.sync bfly'), site.replace(colon, `: ${value} ->`)];
  }),
  rewrite(22, 'amdgpu.fat_raw_buffer_cast', dropIdentityLayout),
  reword(17, 'amdgpu.mfma', /(?<=\bblgp\s*=\s*\w+\s*:\s*)[^,\s]+(?=\s*,[^,]*$)/, ([type]) => `${type}, ${type}`),
  respell(19, /\b(nvvm\.(?:max|req)ntid\s*=\s*)\[([\d,\s]+)\]/, '$1array<i32: $2>'),
  rewrite(22, 'nvvm.griddepcontrol.wait nvvm.griddepcontrol.launch.dependents', (site) =>
    site.replaceOp(`nvvm.griddepcontrol ${site.op.name.endsWith('wait') ? 'wait' : 'launch_dependents'}`),
  ),
  reword(
    22,
    'nvvm.prefetch',
    /(,\s*%[\w$.#-]+)(,\s*evict_priority\s*=\s*\w+)/,
    ([, address, priority]) => priority + address,
  ),
  rewrite(22, 'nvvm.cp.async.bulk.tensor.prefetch', (site) =>
    site.op.operandGroup('im2colOffsets').length > 0 && !site.entry('mode')
      ? site.addAttributes('mode = #nvvm.tma_load_mode<im2col>')
      : undefined,
  ),
  removedOps(19, 'rocdl.buffer.load rocdl.buffer.store', "the op is gone; 'rocdl.raw.buffer' ops address differently"),
  reword(22, 'rocdl.s.barrier.signal rocdl.s.barrier.wait', /^\s+(-?\d+)/, ([, id]) => ` id = ${id}`),
  renameOps(21, { 'rocdl.waitcnt': 'rocdl.s.waitcnt' }),
  rewrite(21, 'rocdl.cvt.f32.bf8 rocdl.cvt.f32.fp8 rocdl.cvt.sr.bf8.f32 rocdl.cvt.sr.fp8.f32', inlineSelector),
  rewrite(21, 'rocdl.cvt.pk.bf8.f32 rocdl.cvt.pk.fp8.f32', inlineSelector),
  rewrite(22, 'nvvm.mapa', (site) =>
    printType(site.op.results[0].type) === '!llvm.ptr<3>'
      ? left("the result is now a '!llvm.ptr<7>', and a cast back is wrong for another block's memory")
      : undefined,
  ),
  rewrite(21, 'nvvm.vote.ballot.sync', (site) => {
    const renamed = site.rename('nvvm.vote.sync');
    if (site.isGeneric) return [renamed, site.addAttributes('kind = #nvvm<vote_sync_kind ballot>')];
    const colon = site.match(/:/);
    return colon && [site.replace(site.nameRange, 'nvvm.vote.sync ballot'), site.replace(colon, '->')];
  }),
  renameOps(22, Object.fromEntries(SHARED_BARRIER_OPS.map((name) => [`nvvm.${name}.shared`, `nvvm.${name}`]))),
  respell(22, /#nvvm\.tcgen05_group\b/, '#nvvm.cta_group'),
  rewrite(22, 'nvvm.ldmatrix nvvm.stmatrix', (site) =>
    site.entry('shape')
      ? undefined
      : site.addAttributes(
          'shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>, eltType = #nvvm.ld_st_matrix_elt_type<b16>',
        ),
  ),
  rewrite(22, 'nvvm.prefetch.tensormap', (site) =>
    site.isGeneric
      ? [site.rename('nvvm.prefetch'), site.addAttributes('tensormap')]
      : site.replace(site.nameRange, 'nvvm.prefetch tensormap,'),
  ),
  rewrite(22, 'nvvm.convert.f32x2.to.f6x2 nvvm.convert.f32x2.to.f8x2', moveNarrowType),
  rewrite(22, 'nvvm.convert.f16x2.to.f8x2 nvvm.convert.bf16x2.to.f8x2', moveNarrowType),
];

function writeMatrixShape(site: OpSite): Outcome {
  const { op, buffer, next } = site;
  const isWmma = op.name === 'amdgpu.wmma';
  const [source, , result] = op.operands.map(({ type }) => site.typeText(type));
  if (isWmma && /<16x[su]?i4>.*<8xi32>|<8x[su]?i4>.*<4xi32>/.test(source + result))
    return left('with these types the chip decides whether the shape is 16x16x16 or 16x16x32');
  if (!site.isGeneric) return respellMatrixShape(op, { buffer, rules: next })?.edits;
  return isWmma && !site.entry('m') ? site.addAttributes('m = 16 : i32, n = 16 : i32, k = 16 : i32') : undefined;
}

/** `<e4m3>` before the operands became a builtin type after the result. */
function moveNarrowType(site: OpSite): Outcome {
  const match = site.match(site.isGeneric ? /\btype\s*=\s*#nvvm[^>]*?(\w+)\s*>/ : /^\s*<\s*(\w+)\s*>/);
  const type = match && NARROW_FLOATS[match.groups[1]];
  if (!match || !type) return undefined;
  if (site.isGeneric) return site.replace(match, `dstTy = ${type}`);
  return [site.replace(match, ''), site.replace({ start: site.end, end: site.end }, ` (${type})`)];
}

/** With the offset reset, a contiguous result now has no layout. A cast gives its users the type that they spell. */
function dropIdentityLayout(site: OpSite): Outcome {
  const { op } = site;
  const [{ type, name }] = op.results;
  const source = op.operands[0].type;
  if (!op.attribute('resetOffset') || type.kind !== 'memref' || source.kind !== 'memref') return undefined;
  const layout = type.layout;
  if (layout?.kind !== 'strided' || !type.shape) return undefined;
  const { shape } = type;
  const isContiguous = layout.strides.every((stride, index) => stride === elementCount(shape.slice(index + 1)));
  const written = site.types.findLast((each) => each.type === type);
  if (!isContiguous || !written || !name) return undefined;
  const [plain, buffer] = [printType({ ...type, layout: undefined }), site.fresh(`${name}_buffer`)];
  return [
    site.replace({ start: op.start, end: op.start + name.length }, buffer),
    site.replace(written.range, plain),
    site.after(`${name} = memref.cast ${buffer} : ${plain} to ${site.text(written.range)}`),
  ];
}

/** A size that went from 32 bits to 64. `genericType` finds its type in the generic form. */
function widen(site: OpSite, operand: string, genericType: RegExp): Outcome {
  const size = site.op.optionalOperand(operand);
  if (!size?.value || !isInteger(size.value.type, 32)) return undefined;
  const [name, wide] = [site.name(size), site.fresh(`${size.name}_i64`)];
  const type = site.isGeneric ? site.match(genericType) : undefined;
  const extend = site.op.name.startsWith('rocdl.') ? 'llvm.zext' : 'arith.extui';
  return [
    site.before(`${wide} = ${extend} ${name} : i32 to i64`),
    site.replace(rangeOf(site, size), wide),
    ...(type ? [site.replace(type, 'i64')] : []),
  ];
}

/** The last operand, which picks a byte or a word, became an attribute. */
function inlineSelector(site: OpSite): Outcome {
  const { operands } = site.op;
  const selector = operands[operands.length - 1];
  const value = integerOf(constantOf(selector));
  if (value === undefined) return left('the byte or word to convert must now be a constant');
  const isWord = isInteger(selector.type, 1);
  const text = isWord ? `${value !== 0}` : `${value}`;
  if (!site.isGeneric) return site.replace(rangeOf(site, selector), text);
  const [operand, type] = [site.match(/,\s*%[\w$.#-]+(?=\s*\))/), site.match(/,\s*[!\w.]+(?=\s*\)\s*->[^>]*$)/)];
  if (!operand || !type) return undefined;
  const attribute = site.addAttributes(isWord ? `wordSel = ${text}` : `byteSel = ${text} : i32`);
  return [site.replace(operand, ''), attribute, site.replace(type, '')];
}

/** A barrier became a group of one, which its users index. A phase became one bit. */
function indexBarrier(site: OpSite): Outcome {
  const { op } = site;
  const barrier = op.operands.find(({ type }) => isDialectType(type, 'nvgpu.mbarrier.barrier'));
  if (!barrier) return undefined;
  if (site.isGeneric) return left('a barrier now needs an index, which is added only to the custom form');
  const first = site.fresh('first_barrier');
  const edits = [
    site.before(`${first} = arith.constant 0 : index`),
    site.replace(rangeOf(site, barrier), `${site.name(barrier)}[${first}]`),
  ];
  const phase = op.optionalOperand('phase');
  if (!phase) return edits;
  const parity = site.fresh(`${phase.name}_parity`);
  const cast = site.before(`${parity} = arith.index_castui ${site.name(phase)} : index to i1`);
  return [...edits, cast, site.replace(rangeOf(site, phase), parity)];
}

/** The destination is now in the cluster's address space, and offsets no longer imply the mode. */
function copyToCluster(site: OpSite): Outcome {
  const destination = site.op.operand('dstMem');
  const written = site.types.find(({ type }) => type === destination.type);
  if (!written || printType(written.type) !== '!llvm.ptr<3>') return undefined;
  const [name, cluster] = [site.name(destination), site.fresh(`${destination.name}_cluster`)];
  const hasOffsets = site.op.operandGroup('im2colOffsets').length > 0;
  return [
    site.before(`${cluster} = llvm.addrspacecast ${name} : !llvm.ptr<3> to !llvm.ptr<7>`),
    site.replace(rangeOf(site, destination), cluster),
    site.replace(written.range, '!llvm.ptr<7>'),
    ...(hasOffsets ? [site.addAttributes('mode = #nvvm.tma_load_mode<im2col>')] : []),
  ];
}
