/** The arguments and attributions of device functions that `convert-gpu-to-nvvm` has no LLVM type for. */
import { heldType, integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { stridesAndOffset } from '../../ir/strides';
import { hasStaticShape } from '../../ir/type-queries';
import { DYNAMIC, type MemRefType, type Type } from '../../ir/types';
import type { Refusal } from './refusal';

const pass = 'convert-gpu-to-nvvm';
const releases = [19] as const;
const ops = ['gpu.func', 'func.func'];

/** Where the pass puts each kind of attribution, whatever its type says. */
const ATTRIBUTION_SPACES = { workgroup: 3, private: 0 };

function inputsOf(op: Operation): readonly Type[] {
  const type = heldType(op.attribute('function_type'));
  return type?.kind === 'function' ? type.inputs : [];
}

function refusedArgument(op: Operation, isRefused: (type: Type) => boolean): string | undefined {
  const type = inputsOf(op).find(isRefused);
  return type && `with an argument of type ${quoteType(type)}`;
}

function isInForeignSpace(type: Type): boolean {
  const space = type.kind === 'memref' ? type.memorySpace : undefined;
  return space?.kind === 'string' || (space !== undefined && 'name' in space && /^(?:spirv|amdgpu)\./.test(space.name));
}

function needsDescriptor(type: Type): boolean {
  if (type.kind !== 'memref') return false;
  const layout = stridesAndOffset(type);
  return !hasStaticShape(type) || (layout !== undefined && [layout.offset, ...layout.strides].includes(DYNAMIC));
}

function isMisplaced({ memorySpace }: MemRefType, list: keyof typeof ATTRIBUTION_SPACES): boolean {
  const number = memorySpace ? integerOf(memorySpace) : 0;
  return number !== undefined && number !== ATTRIBUTION_SPACES[list];
}

function refusedAttribution(op: Operation): string | undefined {
  const buffers = (op.regions[0]?.arguments ?? [])
    .slice(inputsOf(op).length)
    .flatMap(({ type }) => (type.kind === 'memref' ? [type] : []));
  const workgroupCount = integerOf(op.attribute('workgroup_attributions')) ?? 0;
  for (const [index, type] of buffers.entries()) {
    const list = index < workgroupCount ? 'workgroup' : 'private';
    if (isMisplaced(type, list)) return `with a ${list} attribution of type ${quoteType(type)}`;
  }
  return undefined;
}

const ATTRIBUTION = {
  pass,
  releases,
  what: refusedAttribution,
  hint: 'Give it the memory space #gpu.address_space<workgroup> or #gpu.address_space<private>.',
};

export const NVVM_FUNCTION_REFUSALS: readonly Refusal[] = [
  {
    pass,
    releases,
    ops,
    what: (op) => refusedArgument(op, isInForeignSpace),
    hint: 'Use a #gpu.address_space or a number as the memory space.',
  },
  {
    pass: [pass, 'convert-gpu-to-rocdl'],
    releases,
    ops,
    what: (op) => refusedArgument(op, ({ kind }) => kind === 'tensor'),
    unlessAfter: ['one-shot-bufferize'],
    hint: 'Pass a memref: bufferize the code first.',
  },
  {
    pass: [pass, 'convert-gpu-to-rocdl'],
    releases,
    ops,
    what: (op) => refusedArgument(op, (type) => type.kind === 'memref' && !!type.shape && !stridesAndOffset(type)),
    unlessAfter: ['normalize-memrefs'],
    hint: "It takes only strided layouts. Give the memref one, or run 'normalize-memrefs' first.",
  },
  {
    pass: [pass, 'convert-gpu-to-rocdl'],
    releases,
    ops: ['gpu.func'],
    what: (op, { pass: { options } }) =>
      ['true', '1'].includes(options['use-bare-ptr-memref-call-conv'] ?? '') && refusedArgument(op, needsDescriptor),
    hint: 'A bare pointer carries no sizes, strides or offset. Make them static, or drop the bare pointer convention.',
  },
  { ...ATTRIBUTION, ops: ['gpu.func'] },
  {
    ...ATTRIBUTION,
    pass: 'gpu-kernel-outlining',
    ops: ['gpu.launch'],
    side: 'host',
    what: (op, { later }) => {
      const what = later.some(({ name }) => name === pass) && refusedAttribution(op);
      return what && `${what} to a kernel that the later '${pass}' takes`;
    },
  },
];
