/** Whether some run of a function gets to an op, as far as the function's own text can tell. */
import { isCounted } from '../interfaces/control';
import { meaningOf } from '../interfaces/meaning';
import { apply, isApplication, type Term } from '../interfaces/term';
import type { Operation } from '../ir/operation';
import type { Region } from '../ir/region';
import type { Reader } from '../semantics/inspector';
import { termOf } from './constants';
import { numberIn, Ranges } from './ranges';

/** The most values that one question reads. */
const MOST_STEPS = 128;

/**
 * Each guard above the op certainly lets it through, or is open: it rests on the function's parameters. A guard that we
 * cannot work out may be the very check that keeps the op from running, and so may a branch between blocks.
 */
export function isCertainOrOpen(reader: Reader, op: Operation): boolean {
  const ranges = new Ranges(reader, false);
  let steps = 0;
  const isOpen = (term: Term | undefined): boolean => {
    if (term === undefined || ++steps > MOST_STEPS) return false;
    if (typeof term === 'bigint') return true;
    if (isApplication(term)) return term.operands.every(isOpen);
    const value = reader.value(term);
    if (value.argumentOf) return meaningOf(reader.read(value.argumentOf.owner)).function !== undefined;
    const maker = reader.definingOp(term);
    return maker !== undefined && isOpen(termOf(maker, value, (use) => numberIn(ranges.of(use))));
  };
  const mayBe = (condition: Term, wanted: bigint): boolean => {
    const known = numberIn(ranges.of(condition));
    return known === undefined ? isOpen(condition) : (known !== 0n) === (wanted !== 0n);
  };
  const mayEnter = (region: Region, owner: Operation): boolean => {
    const meaning = meaningOf(owner);
    const loop = meaning.loop?.(owner);
    if (loop && !isCounted(loop)) return region === loop.before;
    if (loop)
      return loop.inductions.every(({ lower, upper, isUnsigned }) =>
        mayBe(apply(isUnsigned ? 'ult' : 'slt', lower, upper), 1n),
      );
    const arms = meaning.regionBranch?.(owner) ?? [];
    const place = arms.findIndex((arm) => arm.region === region);
    return (
      place >= 0 &&
      arms.slice(0, place + 1).every(({ condition = 1n }, index) => mayBe(condition, index === place ? 1n : 0n))
    );
  };
  for (let inner = op; inner.region; inner = inner.region.owner) {
    const { region } = inner;
    const owner = reader.read(region.owner);
    // Asking for the block's ops has this done again when a label is typed above the op.
    const [first] = region.entryBlock ? reader.opsOf(region.entryBlock) : [];
    if (!first || inner.block !== region.entryBlock) return false;
    if (meaningOf(owner).function || !owner.region || owner.definition?.isSymbolTable) return true;
    if (!mayEnter(region, owner)) return false;
  }
  return true;
}
