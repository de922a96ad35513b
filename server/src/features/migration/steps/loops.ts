/** The steps for the loops of scf and affine. */
import { Operation } from '../../../ir/operation';
import type { Region } from '../../../ir/region';
import type { Use } from '../../../ir/value';
import type { Edit } from '../../fixes/fix';
import { insert } from '../../fixes/item-text';
import type { OpSite } from '../op-site';
import { left, type Outcome, renameAttributes, renameOps, rewrite, type Step } from '../step';
import { passAsDimensions } from './affine-symbols';

export const LOOP_STEPS: readonly Step[] = [
  rewrite(16, 'scf.foreach_thread', shareOutputs),
  rewrite(16, 'scf.foreach_thread', (site) =>
    site.match(/\bthread_dim_mapping\s*=\s*\[\s*\d/)
      ? left("'thread_dim_mapping' does not say whether 'mapping' should name blocks or threads")
      : undefined,
  ),
  renameOps(17, {
    'scf.foreach_thread': 'scf.forall',
    'scf.foreach_thread.perform_concurrently': 'scf.forall.in_parallel',
  }),
  rewrite(19, 'scf.parallel', endWithReduce),
  renameAttributes(19, 'affine.for', { lower_bound: 'lowerBoundMap', upper_bound: 'upperBoundMap' }),
  rewrite(19, 'affine.for', (site) => {
    const [lower, upper] = ['lower_bound', 'upper_bound'].map((name) => {
      const map = site.op.attribute(name);
      return map?.kind === 'affine-map' ? map.dimensions + map.symbols : undefined;
    });
    if (!site.isGeneric || lower === undefined || upper === undefined) return undefined;
    return site.addAttributes(`operandSegmentSizes = array<i32: ${lower}, ${upper}, ${site.op.results.length}>`);
  }),
  rewrite(21, 'affine.apply', passAsDimensions),
];

function opsOf(region: Region | undefined): Operation[] {
  const ops: Operation[] = [];
  for (let item = region?.first; item; item = item.next) if (item instanceof Operation) ops.push(item);
  return ops;
}

/** Each result was the destination of one insertion. Now the loop names these, and the insertions use its arguments. */
function shareOutputs(site: OpSite): Outcome {
  const { op } = site;
  const bounds = site.match(/\bin\s*\([^)]*\)/);
  if (op.results.length === 0 || !bounds) return undefined;
  const destinations = opsOf(opsOf(op.regions[0]).at(-1)?.regions[0]).map(({ operands }) => operands[1]);
  const isOutside = (use: Use | undefined): boolean => use?.value !== undefined && use.value.region !== op.regions[0];
  if (destinations.length !== op.results.length || !destinations.every(isOutside))
    return left("'shared_outs' needs one destination from outside the loop for each result");
  const names = destinations.map(() => site.fresh('out'));
  const pairs = destinations.map((use, index) => `${names[index]} = ${site.name(use)}`);
  return [
    insert(bounds.end, ` shared_outs(${pairs.join(', ')})`),
    ...destinations.map((use, index) => {
      const number = /^#\d+/.exec(site.text({ start: use.focusEnd, end: use.owner.end }))?.[0] ?? '';
      return site.replace({ start: use.focusStart, end: use.focusEnd + number.length }, names[index]);
    }),
  ];
}

/** One `scf.reduce` with a region for each value ends the body, where there was an op for each and then a yield. */
function endWithReduce(site: OpSite): Outcome {
  const body = opsOf(site.op.regions[0]);
  const last = body.at(-1);
  const terminator = last?.name === 'scf.yield' ? site.at(last) : undefined;
  const reduces = body.filter(({ name }) => name === 'scf.reduce');
  if (!last || reduces.length === 0) return terminator?.rename('scf.reduce');
  if (!reduces.every(({ isParsed, operands, regions }) => isParsed && operands.length === 1 && regions.length === 1))
    return undefined;
  const values = reduces.map(({ operands }) => site.name(operands[0]));
  const types = reduces.map((reduce) => site.at(reduce).typeText(reduce.operands[0].type));
  const head = `scf.reduce(${values.join(', ')} : ${types.join(', ')}) `;
  const edits = terminator ? [terminator.removeOp()] : [];
  const tail = body.slice(body.indexOf(reduces[0]), terminator ? -1 : undefined);
  if (tail.length === reduces.length && reduces.every(({ form }) => form === 'custom'))
    return [...edits, ...joinInPlace(site, reduces, head)];
  // The other steps' edits are lost where text moves, and only these renames share the boundary.
  const regions = reduces.map(({ regions: [region] }) =>
    site.text(region).replace(/\barith\.(max|min)f\b/g, 'arith.$1imumf'),
  );
  const merged = head + regions.join(', ');
  const anchor = tail[tail.length - 1];
  const moved = reduces.filter((reduce) => reduce !== anchor).map((reduce) => site.at(reduce).removeOp());
  const place = anchor.name === 'scf.reduce' ? site.at(anchor).replaceOp(merged) : site.at(anchor).after(merged);
  return [...edits, ...moved, place];
}

function joinInPlace(site: OpSite, reduces: readonly Operation[], head: string): Edit[] {
  return reduces.flatMap(({ start, regions: [region] }, index) => {
    const header = { start, end: region.start };
    if (index === 0) return site.replace(header, head);
    const previous = reduces[index - 1];
    const gap = { start: previous.regions[0].end, end: previous.end };
    const hasComment = site.text({ start: previous.end, end: start }).trim() !== '';
    return hasComment
      ? [site.replace(gap, ','), site.replace(header, '')]
      : site.replace({ start: gap.start, end: header.end }, ', ');
  });
}
