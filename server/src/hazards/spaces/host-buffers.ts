/** Host memory that a launch hands to a chip which reaches only registered pages. */
import { finalUsesOf, originsOf } from '../../dataflow/buffer-flow';
import { accessOf, allocationsOf, bufferOf, isFree } from '../../dataflow/buffers';
import { homeOf, kernelOf } from '../../dataflow/launches';
import { meaningOf } from '../../interfaces/meaning';
import { stringOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import type { Use, Value } from '../../ir/value';
import type { Reader } from '../../semantics/inspector';
import { needsRegisteredMemory } from '../../targets/address-spaces';
import { chipsOf } from '../../targets/op-targets';
import type { Site } from '../hazard';
import { dominates } from '../memory/order';

export function inspectLaunch(reader: Reader, site: Site): void {
  const { op } = reader;
  if (op.name === 'gpu.launch_func' && !op.operands.some(({ type }) => type.kind === 'memref')) return;
  const home = homeOf(reader);
  const chip = home && chipsOf(reader, site, home).find(needsRegisteredMemory);
  if (!chip) return;
  for (const buffer of op.name === 'gpu.launch' ? capturedBuffers(reader) : passedBuffers(reader)) {
    const origin = originsOf(reader, buffer).find((each) => isUnregistered(reader, each));
    if (!origin) continue;
    site.warn(`${buffer.name} is host memory that is not registered, which ${chip.name} cannot reach`, {
      hint: "Register it with 'gpu.host_register' before the launch, or copy it to a buffer from 'gpu.alloc'.",
      notes: [{ at: origin.owner, message: 'the host memory comes from here' }],
    });
  }
}

const isAccess = (use: Use): boolean => accessOf({ op: use.owner, use }) !== undefined;

const isTouched = (reader: Reader, buffer: Value): boolean => finalUsesOf(reader, [buffer])?.some(isAccess) ?? false;

function passedBuffers(reader: Reader): Set<Value> {
  const kernel = kernelOf(reader);
  const parameters = (kernel && meaningOf(kernel).function?.parameters(kernel)) ?? [];
  const passed = meaningOf(reader.op).call?.arguments(reader.op) ?? [];
  const touched = passed.filter(
    ({ type }, index) => type.kind === 'memref' && parameters[index] && isTouched(reader, parameters[index]),
  );
  return new Set(touched.map((use) => reader.value(use)));
}

function capturedBuffers(reader: Reader): Set<Value> {
  const ops = new Set(reader.walk(reader.op.regions[0]));
  const buffers = [...ops].flatMap((op) => meaningOf(op).accesses?.(op) ?? []).map((a) => bufferOf(reader, a.buffer));
  return new Set(buffers.filter(({ owner }) => !ops.has(owner as Operation)));
}

/** A buffer that goes anywhere we cannot follow may be registered there. */
function isUnregistered(reader: Reader, buffer: Value): boolean {
  const names = hostNamesOf(reader, buffer);
  const users = names && finalUsesOf(reader, names)?.filter((use) => !isAccess(use));
  if (!users) return false;
  const others = users.map(({ owner }) => owner).filter((op) => !isFree(op) && !meaningOf(op).givesSize);
  const endings = others.filter(({ name }) => name === 'gpu.host_unregister');
  const launch = reader.op;
  const isOver = (op: Operation): boolean =>
    endings.some((ending) => dominates(reader, op, ending) && dominates(reader, ending, launch));
  return others.every(
    (op) => endings.includes(op) || (op.name === 'gpu.host_register' && (dominates(reader, launch, op) || isOver(op))),
  );
}

/** Every value that starts as this buffer, where it is plain host memory. */
function hostNamesOf(reader: Reader, buffer: Value): readonly Value[] | undefined {
  if (buffer.argumentOf || buffer.type.kind !== 'memref' || buffer.type.memorySpace) return undefined;
  const op = buffer.owner as Operation;
  if (!op.name.startsWith('memref.')) return undefined;
  if (allocationsOf(op).length > 0) return [buffer];
  const path = meaningOf(op).globalAddress?.(op);
  // Another module may register a global that it can see.
  if (!path || stringOf(reader.lookUpSymbol(path, op)?.attribute('sym_visibility')) !== 'private') return undefined;
  return reader.referrers(path, op)?.flatMap(({ results }) => results);
}
