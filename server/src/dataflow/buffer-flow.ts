/** Follows a buffer across functions: back to where it is made, and on to all that is done with it. */
import { meaningOf } from '../interfaces/meaning';
import type { Operation } from '../ir/operation';
import type { Use, Value } from '../ir/value';
import type { Reader } from '../semantics/inspector';
import { bufferBehind, MOST_USES, namesOf, viewOf } from './buffers';
import { callersOf } from './launches';
import { yieldedBy } from './source';

const MOST_ORIGINS = 64;
const RUNNER_READERS = /^(_mlir_ciface_)?(printMemref(?!Shape)|print_memref_|verifyMemRef)/;

/** The values that a buffer may start as, behind views, parameters and the results of calls. */
export function originsOf(reader: Reader, start: Value): Value[] {
  const origins: Value[] = [];
  const values = new Set([bufferBehind(reader, start)]);
  for (const value of values) {
    if (values.size > MOST_ORIGINS) break;
    const sources = sourcesOf(reader, value);
    if (sources.length === 0) origins.push(value);
    for (const use of sources) values.add(bufferBehind(reader, reader.value(use)));
  }
  return origins;
}

function sourcesOf(reader: Reader, value: Value): Use[] {
  if (!value.argumentOf) {
    const call = value.owner as Operation;
    const callee = calleeOf(reader, call);
    const returned = yieldedBy(reader, callee && meaningOf(callee).function?.body(callee));
    // What a function hands back of its own parameters differs from call to call.
    const use = returned[call.results.indexOf(value)];
    return use && !bufferBehind(reader, reader.value(use)).argumentOf ? [use] : [];
  }
  const owner = value.region?.owner;
  const index = (owner && meaningOf(reader.read(owner)).function?.parameters(owner).indexOf(value)) ?? -1;
  if (!owner || index < 0) return [];
  return (callersOf(reader, owner) ?? []).flatMap((call) => meaningOf(call).call?.arguments(call)?.[index] ?? []);
}

export function calleeOf(reader: Reader, call: Operation): Operation | undefined {
  const path = meaningOf(call).call?.callee(call);
  return path && reader.lookUpSymbol(path, call);
}

/** A function of the runner's library that reads every element on the host, and does nothing else with the buffer. */
export function callsRunnerReader(reader: Reader, op: Operation): boolean {
  const callee = RUNNER_READERS.test(meaningOf(op).call?.callee(op)?.[0] ?? '') && calleeOf(reader, op);
  return callee ? !meaningOf(callee).function?.body(callee) : false;
}

/** The uses of buffers, but for the views, calls and returns that only pass them on. Undefined for very many. */
export function finalUsesOf(reader: Reader, buffers: readonly Value[]): Use[] | undefined {
  const found: Use[] = [];
  const values = new Set(buffers);
  let left = MOST_USES;
  for (const value of values) {
    const uses = reader.uses(value, left);
    if (!uses) return undefined;
    left -= uses.length;
    for (const use of uses) {
      const next = passedOnAs(reader, use);
      if (!next) found.push(use);
      for (const each of next ?? []) values.add(each);
    }
  }
  return found;
}

function passedOnAs(reader: Reader, use: Use): readonly Value[] | undefined {
  const op = use.owner;
  const view = viewOf(op);
  if (view?.source === use) return namesOf(view);
  const { call, isReturnLike } = meaningOf(op);
  if (call) {
    const callee = calleeOf(reader, op);
    const parameter = callee && meaningOf(callee).function?.parameters(callee)[call.arguments(op)?.indexOf(use) ?? -1];
    return parameter && [parameter];
  }
  const around = isReturnLike && op.parent && reader.read(op.parent);
  const callers = around && meaningOf(around).function && callersOf(reader, around);
  return callers ? callers.flatMap(({ results }) => results[op.operands.indexOf(use)] ?? []) : undefined;
}
