import { type BufferUse, bufferOf, freesBuffer, MOST_USES, oneForEachOp, usesOfBuffer } from '../dataflow/buffers';
import { constantOf } from '../dataflow/constants';
import { isCounted } from '../interfaces/control';
import { evaluate } from '../interfaces/evaluate';
import { interfacesOf, meaningOf } from '../interfaces/meaning';
import type { Operation } from '../ir/operation';
import type { Use, Value } from '../ir/value';
import type { Reader } from '../semantics/inspector';
import { hazard, type Site } from './hazard';
import { dominates, isSequentialLoop } from './memory/order';
import { isPendingAt, tokenOf } from './memory/tokens';

/** Further uses of one freed buffer tell nothing new. */
const MOST_WARNINGS = 8;

export const useAfterDealloc = hazard('use-after-dealloc', {
  summary: 'A buffer is used, freed again or returned after it has been freed.',
  explanation:
    'After `gpu.dealloc` or `memref.dealloc` the memory may belong to another buffer, under every cast and view of ' +
    'it. A use is reported where every path to it passes the dealloc, and so is a loop that frees the same buffer in ' +
    'each iteration. A dealloc on only one branch is not. Move the dealloc after the last use.',
  bad: `func.func @fetch(%host: memref<8xi32>, %device: memref<8xi32>) {
  gpu.dealloc %device : memref<8xi32>
  gpu.memcpy %host, %device : memref<8xi32>, memref<8xi32>
  return
}`,
  good: `func.func @fetch(%host: memref<8xi32>, %device: memref<8xi32>) {
  gpu.memcpy %host, %device : memref<8xi32>, memref<8xi32>
  gpu.dealloc %device : memref<8xi32>
  return
}`,
  ops: (definition) => interfacesOf(definition).deallocation !== undefined,
  inspect(reader, site) {
    const { op: dealloc } = reader;
    const freed = meaningOf(dealloc).deallocation?.(dealloc);
    if (!freed) return;
    const buffer = bufferOf(reader, freed);
    const uses = usesOfBuffer(reader, buffer, MOST_USES).filter(({ op }) => op !== dealloc);
    const frees = uses.filter(freesBuffer).map(({ op }) => op);
    // The first dealloc reports this one, and all that follows.
    if (frees.some((other) => dominates(reader, other, dealloc))) return;
    const freeing = certainlyFreeing(reader, dealloc, buffer, frees);
    warnOfLoop(reader, site, freed, buffer, freeing);
    const late = uses.filter(({ op }) => freeing.some((each) => dominates(reader, each, op)));
    for (const use of oneForEachOp(late).slice(0, MOST_WARNINGS)) warnOfUse(reader, site, use);
  },
});

function warnOfUse(reader: Reader, site: Site, { op, use }: BufferUse): void {
  const notes = [{ at: reader.op, message: 'freed here' }];
  if (freesBuffer({ op, use })) {
    site.warn(`${use.name} is freed twice`, { at: op, hint: 'Remove one of the deallocs.', notes });
  } else if (op.name.endsWith('.return')) {
    const hint = 'Remove the dealloc, and let the caller free the buffer.';
    site.warn(`${use.name} is returned after it is freed`, { at: op, hint, notes });
  } else {
    const token = tokenOf(reader.op);
    const when = token && isPendingAt(reader, token, op) ? 'while it may already be' : 'after it is';
    const hint = `Move the dealloc after the last use${token ? ', and make it wait for that use' : ''}.`;
    site.warn(`${use.name} is used ${when} freed`, { at: op, hint, notes });
  }
}

function warnOfLoop(reader: Reader, site: Site, freed: Use, buffer: Value, freeing: readonly Operation[]): void {
  const loop = freeing.find((op) => op.region !== buffer.region && mayRepeat(reader, op.parent))?.parent;
  if (!loop) return;
  site.warn(`${freed.name} is freed again in each iteration of the loop`, {
    hint: 'Move the dealloc after the loop, or allocate the buffer inside it.',
    notes: [{ at: loop, message: 'the buffer comes from outside this loop' }],
  });
}

/** The dealloc, and each op around it that cannot finish without freeing the buffer. */
function certainlyFreeing(reader: Reader, dealloc: Operation, buffer: Value, frees: readonly Operation[]): Operation[] {
  const freeing = [dealloc];
  for (
    let { region } = dealloc;
    region && region !== buffer.region && region.blockCount === 1;
    region = region.parent
  ) {
    const around = reader.read(region.owner);
    const [first, ...others] = around.regions;
    // The dealloc on the first branch speaks for all.
    const isOnEveryBranch =
      meaningOf(around)
        .regionBranch?.(around)
        ?.some(({ condition }) => condition === undefined) &&
      region === first &&
      others.every((other) => frees.some((free) => free.region === other));
    const isEntered = isSequentialLoop(around) && (tripCountOf(reader, around) ?? 0) > 0;
    if (!isOnEveryBranch && !isEntered) break;
    freeing.push(around);
  }
  return freeing;
}

const mayRepeat = (reader: Reader, op: Operation | undefined): boolean =>
  op !== undefined && isSequentialLoop(reader.read(op)) && (tripCountOf(reader, op) ?? Infinity) > 1;

function tripCountOf(reader: Reader, op: Operation): number | undefined {
  const loop = meaningOf(op).loop?.(op);
  if (!loop || !isCounted(loop) || loop.inductions.length !== 1) return undefined;
  const integerAt = (use: Use): bigint | undefined => {
    const constant = constantOf(use, (each) => reader.definingOp(each));
    return constant?.kind === 'integer-attr' ? constant.value : undefined;
  };
  const [induction] = loop.inductions;
  const [lower, upper, step] = [induction.lower, induction.upper, induction.step].map((term) =>
    evaluate(term, integerAt),
  );
  return lower === undefined || upper === undefined || !step
    ? undefined
    : Math.ceil(Number(upper - lower) / Number(step));
}
