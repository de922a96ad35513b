/** Host memory that a launch hands to a chip which reaches only registered pages. */
import { calleeOf, callsRunnerReader, finalUsesOf, originsOf } from '../../dataflow/buffer-flow';
import { accessOf, allocationsOf, bufferBehind, isFree } from '../../dataflow/buffers';
import { homeOf } from '../../dataflow/launches';
import { meaningOf } from '../../interfaces/meaning';
import { stringOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import type { Use, Value } from '../../ir/value';
import type { Reader } from '../../semantics/inspector';
import { needsRegisteredMemory } from '../../targets/address-spaces';
import { chipsOf, targetsOf } from '../../targets/op-targets';
import type { Site } from '../hazard';
import { dominates } from '../memory/order';

export function inspectLaunch(reader: Reader, site: Site): void {
  const { op } = reader;
  if (op.name === 'gpu.launch_func' && !op.operands.some(({ type }) => type.kind === 'memref')) return;
  const home = homeOf(reader);
  if (!home) return;
  const targets = targetsOf(home).map((target) => ('text' in target ? target.text : ''));
  const chip = chipsOf(reader, site, home).find((each) => needsRegisteredMemory(each, targets.join()));
  if (!chip || isForSpirv(reader, home)) return;
  for (const buffer of op.name === 'gpu.launch' ? capturedBuffers(reader) : new Set(passedBuffers(reader, op))) {
    const origin = originsOf(reader, buffer).find((each) => isUnregistered(reader, each));
    if (!origin) continue;
    site.warn(`${buffer.name} is host memory that is not registered, which ${chip.name} cannot reach`, {
      hint: "Register it with 'gpu.host_register' before the launch, or copy it to a buffer from 'gpu.alloc'.",
      notes: [{ at: origin.owner, message: 'the host memory comes from here' }],
    });
  }
}

/** Vulkan's runtime copies a launch's buffers itself, whichever chip the settings name. */
function isForSpirv(reader: Reader, home: Operation): boolean {
  for (let op: Operation | undefined = home; op?.parent; op = op.parent)
    if (reader.read(op).attributes.some(({ name }) => /^(spirv|spv)\./.test(name))) return true;
  return false;
}

const isAccess = (use: Use): boolean => accessOf({ op: use.owner, use }) !== undefined;

const isTouched = (reader: Reader, buffer: Value): boolean => finalUsesOf(reader, [buffer])?.some(isAccess) ?? false;

/** Those that the callee reads or writes. Of a compiled kernel we cannot tell, and take it to use all. */
function passedBuffers(reader: Reader, call: Operation): Value[] {
  const passed = meaningOf(call).call?.arguments(call) ?? [];
  const isCompiled = call === reader.op && homeOf(reader)?.name === 'gpu.binary';
  const callee = isCompiled ? undefined : calleeOf(reader, call);
  const parameters = (callee && meaningOf(callee).function?.parameters(callee)) ?? [];
  const isUsed = (index: number): boolean => isCompiled || (parameters[index] && isTouched(reader, parameters[index]));
  return passed.filter(({ type }, index) => type.kind === 'memref' && isUsed(index)).map((use) => reader.value(use));
}

function capturedBuffers(reader: Reader): Set<Value> {
  const ops = new Set(reader.walk(reader.op.regions[0]));
  const used = [...ops].flatMap((op) => [
    ...(meaningOf(op).accesses?.(op) ?? []).map(({ buffer }) => reader.value(buffer)),
    ...passedBuffers(reader, op),
  ]);
  return new Set(used.map((each) => bufferBehind(reader, each)).filter(({ owner }) => !ops.has(owner as Operation)));
}

/** A buffer that goes anywhere we cannot follow may be registered there. */
function isUnregistered(reader: Reader, buffer: Value): boolean {
  const names = hostNamesOf(reader, buffer);
  const users = names && finalUsesOf(reader, names)?.filter((use) => !isAccess(use));
  if (!users) return false;
  const others = users.map(({ owner }) => owner).filter((op) => !isHarmless(reader, op));
  const endings = others.filter(({ name }) => name === 'gpu.host_unregister');
  const launch = reader.op;
  const isOver = (op: Operation): boolean =>
    op.name === 'gpu.host_register' &&
    endings.some((ending) => dominates(reader, op, ending) && dominates(reader, ending, launch));
  return others.every((op) => endings.includes(op) || dominates(reader, launch, op) || isOver(op));
}

const isHarmless = (reader: Reader, op: Operation): boolean =>
  isFree(op) || op.name === 'gpu.launch_func' || Boolean(meaningOf(op).givesSize) || callsRunnerReader(reader, op);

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
