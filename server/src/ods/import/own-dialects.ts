/** Tells the dialects that a TableGen file defines from those that it only includes. */
import { builtinDialectNames, RELEASES } from '../load';
import { dialectName, dialectOf } from './names';
import { TableGenDump, type TableGenRecord } from './records';

/** `fileName` is the `.td` file's, without its folder, as locations have it. A dump does not record it. */
export function dialectsDefinedBy(json: unknown, fileName: string | undefined): string[] {
  const dump = new TableGenDump(json);
  const [ops, others] = [dump.instancesOf('Op'), dump.instancesOf('AttrOrTypeDef')];
  const isHere = (record: TableGenRecord): boolean =>
    fileName !== undefined && record.documentation().source?.file.split(/[\\/]/).at(-1) === fileName;
  const here = dialectsOf([...ops, ...others].filter(isHere));
  if (here.length > 0) return here;
  // A file includes other dialects for their types and attributes, and seldom for their ops.
  const candidates = dialectsOf(ops.length > 0 ? ops : others).filter((name) => name !== 'builtin');
  const foreign = candidates.filter((name) => !RELEASES.some((release) => builtinDialectNames(release).includes(name)));
  return foreign.length > 0 ? foreign : candidates;
}

function dialectsOf(records: readonly TableGenRecord[]): string[] {
  return [...new Set(records.map((record) => dialectName(dialectOf(record))))];
}
