/** The gpu dialect, and the list of the steps for all that runs on a GPU. */

import { constantOf } from '../../../dataflow/constants';
import { integerOf, stringOf } from '../../../ir/attribute-queries';
import type { Operation } from '../../../ir/operation';
import { elementTypeOrSelf } from '../../../ir/type-queries';
import { respellDimension, respellShuffle } from '../../fixes/spellings/gpu-forms';
import type { OpSite } from '../op-site';
import { left, type Outcome, renameAttributes, respell, rewrite, type Step } from '../step';
import { ACC_STEPS } from './acc';
import { GPU_TARGET_STEPS } from './gpu-targets';
import { atEachBoundary, resizeGroups } from './operand-groups';

/** By the number that stood for each. */
const PROCESSORS = ['block_x', 'block_y', 'block_z', 'thread_x', 'thread_y', 'thread_z', 'sequential'];

const SPIRV_MARKS = ['spirv.target_env', 'spirv.entry_point_abi'];

/** A string that became a case of an enum attribute in LLVM 14. */
function enumFromString(site: OpSite, name: string, mnemonic: string): Outcome {
  const keyword = stringOf(site.op.attribute(name));
  return keyword ? site.setAttribute(name, `#gpu<"${mnemonic} ${keyword}">`) : undefined;
}

export const GPU_STEPS: readonly Step[] = [
  rewrite(14, 'gpu.thread_id gpu.block_id gpu.block_dim gpu.grid_dim', (site) => {
    const custom = respellDimension(site.op, { buffer: site.buffer, rules: site.next });
    return custom?.edits ?? enumFromString(site, 'dimension', 'dim');
  }),
  rewrite(14, 'gpu.all_reduce', (site) => enumFromString(site, 'op', 'all_reduce_op')),
  rewrite(14, 'gpu.shuffle', (site) =>
    site.isGeneric
      ? enumFromString(site, 'mode', 'shuffle_mode')
      : respellShuffle(site.op, { buffer: site.buffer, rules: site.next })?.edits,
  ),
  respell(15, /#(gpu|acc|nvvm)<"(\w+ \w+)">/, '#$1<$2>'),
  renameAttributes(15, 'gpu.func', { type: 'function_type' }),
  renameAttributes(16, 'gpu.subgroup_mma_elementwise', { operation: 'opType' }),
  rewrite(15, 'scf.parallel', mapLoopDimensions),
  rewrite(19, 'gpu.all_reduce gpu.subgroup_reduce', splitMinAndMax),
  renameAttributes(19, 'gpu.func', {
    'gpu.known_block_size': 'known_block_size',
    'gpu.known_grid_size': 'known_grid_size',
  }),
  ...atEachBoundary('gpu.module_end', removeModuleEnd),
  ...atEachBoundary('gpu.printf', (site) => {
    const wantsComma = site.next.op('gpu.printf')?.spec.assemblyFormat?.includes('`,`');
    const gap =
      wantsComma && !site.isGeneric ? site.match(/(?<=^\s*"(?:[^"\\]|\\.)*"(?:\s*\{.*\})?)\s*(?=%)/) : undefined;
    return gap && site.replace(gap, `,${gap.groups[0]}`);
  }),
  rewrite(22, 'gpu.rotate', inlineRotation),
  ...ACC_STEPS,
  ...GPU_TARGET_STEPS,
  ...atEachBoundary('gpu.* acc.* amdgpu.* nvgpu.* nvvm.* rocdl.*', (site, to) => {
    // Operands that have no place now are the business of a step above.
    const outcome = resizeGroups(site, to);
    return outcome && 'left' in outcome ? undefined : outcome;
  }),
];

/** Each dictionary in a loop's `mapping` became an attribute. */
function mapLoopDimensions(site: OpSite): Outcome {
  const value = site.entry('mapping')?.value;
  if (!value) return undefined;
  const mapped = site.text(value).replace(/\{([^{}]*\bprocessor\b[^{}]*)\}/g, (_, entries: string) => {
    const parameters = entries
      .replace(/(processor\s*=\s*)(\d)(?:\s*:\s*i64)?/, (_, key, number) => key + PROCESSORS[number])
      .replace(/affine_map<(.*?->[^>]*)>/gs, '$1');
    return `#gpu.loop_dim_map<${parameters.trim()}>`;
  });
  return mapped === site.text(value) ? undefined : site.replace(value, mapped);
}

/**
 * The old lowerings took integers as signed, but for that of `gpu.all_reduce` to shuffles (NVVM and ROCDL).
 * None of them promised to pass a NaN on.
 */
function splitMinAndMax(site: OpSite): Outcome {
  const match = site.match(/(?<=^\s+|all_reduce_op\s+)(min|max)\b/);
  const isFloat = elementTypeOrSelf(site.op.operands[0].type).kind === 'float';
  const isSigned = site.op.name === 'gpu.subgroup_reduce' || targetsSpirv(site.op);
  return match && site.replace(match, match.groups[1] + (isFloat ? 'numf' : isSigned ? 'si' : 'ui'));
}

function targetsSpirv(op: Operation | undefined): boolean {
  return op !== undefined && (SPIRV_MARKS.some((name) => op.attribute(name)) || targetsSpirv(op.parent));
}

function removeModuleEnd(site: OpSite): Outcome {
  const { op } = site;
  if (site.next.op(op.name)) return undefined;
  // A generic module keeps its block only while something is written in it.
  const isAlone = op.parent?.form === 'generic' && op.region?.first === op;
  return isAlone ? site.replace(op, '^bb0:') : site.removeOp();
}

/** The offset and the width became attributes. */
function inlineRotation(site: OpSite): Outcome {
  const [value, ...amounts] = site.op.operands;
  const [offset, width] = amounts.map((use) => integerOf(constantOf(use)));
  if (offset === undefined || width === undefined) return left('the offset and the width must now be constants');
  if (!site.isGeneric) {
    const operands = site.match(/,\s*%[^,]+,\s*%[\w$.#-]+/);
    return operands && site.replace(operands, `, ${offset}, ${width}`);
  }
  const type = site.typeText(value.type);
  const attributes = `<{offset = ${offset} : i32, width = ${width} : i32}>`;
  const others = site.dictionaries.map((dictionary) => ` ${site.text(dictionary)}`).join('');
  return site.replaceOp(`"gpu.rotate"(${site.name(value)}) ${attributes}${others} : (${type}) -> (${type}, i1)`);
}
