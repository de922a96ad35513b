/** Ends a block with the terminator that its parent takes in the document's release. */

import { functionBody, isVoid } from '../../dialects/llvm/type-queries';
import type { Analysis } from '../../document/analysis';
import type { Item } from '../../ir/item';
import { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import type { Problem } from '../../ir/problem';
import { Block, type Region } from '../../ir/region';
import { differ, typesOf } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Value } from '../../ir/value';
import type { Rules } from '../../semantics/rules';
import { resolveOpName } from '../../syntax/op-names';
import { symbolType } from '../navigation/symbols';
import { focusOf } from '../ranges';
import type { Edit, FixFamily } from './fix';
import { indentOf, insertLines } from './insert-lines';
import { insert, replace } from './item-text';
import { valuesBefore } from './visible-values';

/** The first that fits the parent, and that the release has, counts. Others end with their dialect's `yield`. */
const TERMINATORS: readonly (readonly [parent: RegExp, terminator: string])[] = [
  [/^(?:func|builtin)\.func$/, 'func.return'],
  [/^builtin\.func$/, 'std.return'],
  [/^gpu\.func$/, 'gpu.return'],
  [/^gpu\.launch$/, 'gpu.terminator'],
  [/^llvm\.(?:func|mlir\.global)$/, 'llvm.return'],
  [/^async\.func$/, 'async.return'],
  [/^acc\.(?:data|host_data|kernels)$/, 'acc.terminator'],
  [/^scf\.reduce$/, 'scf.reduce.return'],
  [/^memref\.alloca_scope$/, 'memref.alloca_scope.return'],
];

export const ADD_TERMINATOR: FixFamily = {
  codes: ['missing-terminator'],
  changes({ analysis, problem, item }) {
    const [block] = blocksMeant(item, problem).filter(isUnterminated);
    const region = block?.region;
    const name = region && terminatorOf(analysis.rules, region);
    if (!region || !name) return [];
    const written = spell(analysis.rules, name, region);
    const edits = append(analysis, block, region, written + operandsFor(block, region));
    return [{ title: `End the block with '${written}'`, edits }];
  },
};

/** For `return` in a `gpu.func`, `gpu.return` in a `gpu.launch`, and the like. */
export const SWAP_TERMINATOR: FixFamily = {
  codes: ['unknown-op', 'misplaced-op', 'missing-terminator'],
  changes({ analysis: { buffer, rules }, problem }) {
    const at = problem?.at;
    const op = at instanceof Operation ? at : at && 'owner' in at ? at.owner : undefined;
    if (!(op instanceof Operation && op.region) || op.next instanceof Operation) return [];
    const token = buffer.slice(op.focusStart, op.focusEnd);
    const name = /\b(?:return|yield|terminator)"?$/.test(token) && terminatorOf(rules, op.region);
    if (!name || name === op.name || (name.endsWith('.terminator') && op.operands.length > 0)) return [];
    const written = op.form === 'generic' ? name : spell(rules, name, op.region);
    const edits = [replace(focusOf(op), op.form === 'generic' ? `"${name}"` : written)];
    return [{ title: `Replace '${token.replaceAll('"', '')}' with '${written}'`, edits }];
  },
};

/** The error is held by a block's label or last op, or else by the op around it. */
function blocksMeant(item: Item | undefined, problem: Problem | undefined): readonly Block[] {
  if (item instanceof Block) return [item];
  if (!(item instanceof Operation)) return [];
  if (problem?.stage === 'after') return item.block ? [item.block] : [];
  return item.regions.flatMap(({ blocks }) => blocks);
}

function isUnterminated(block: Block): boolean {
  const last = block.region?.lastItemOf(block);
  return !last || (last instanceof Operation && last.definition?.isTerminator === false);
}

function terminatorOf(rules: Rules, region: Region): string | undefined {
  const { name, definition, regions } = region.owner;
  // Its `scf.condition` needs a condition, which only the author knows.
  if (!definition || (name === 'scf.while' && region === regions[0])) return undefined;
  const implicit = rules.op(name)?.spec.implicitTerminator;
  if (implicit) return /\.(?:yield|return|terminator)$/.test(implicit) ? implicit : undefined;
  if (!definition.needsTerminator) return undefined;
  const listed = TERMINATORS.filter(([parent]) => parent.test(name)).map(([, terminator]) => terminator);
  return [...listed, `${definition.dialect}.yield`].find((each) => {
    const spec = rules.op(each)?.spec;
    return spec && (spec.parents?.includes(name) ?? true);
  });
}

/** Only a function's `return` is written bare. */
const spell = (rules: Rules, name: string, { defaultDialect }: Region): string =>
  /^(?:func|std)\./.test(name) && resolveOpName(rules, 'return', defaultDialect)?.name === name ? 'return' : name;

/** The last values of the types that the parent wants. Where one is lacking, the author is left to name them. */
function operandsFor(block: Block, region: Region): string {
  const types = yieldedTypes(region.owner);
  if (types.length === 0) return '';
  const last = region.lastItemOf(block);
  const values = last instanceof Operation ? [...last.results, ...valuesBefore(last)] : block.arguments;
  const chosen: Value[] = [];
  for (const type of types.toReversed()) {
    const fitting = values.filter((value) => value.name && value.number === 0 && !differ(value.type, type));
    if (fitting.length === 0) return '';
    chosen.unshift(fitting.find((value) => !chosen.includes(value)) ?? fitting[0]);
  }
  return ` ${chosen.map(({ name }) => name).join(', ')} : ${types.map(printType).join(', ')}`;
}

function yieldedTypes(owner: Operation): readonly Type[] {
  const signature = symbolType(owner);
  if (signature?.kind === 'function') return signature.results;
  const lowered = signature && functionBody(signature);
  if (lowered) return isVoid(lowered.returnType) ? [] : [lowered.returnType];
  if (owner.name === 'gpu.launch') return [];
  return typesOf(owner.name === 'scf.while' ? owner.operands : owner.results);
}

function append({ buffer }: Analysis, block: Block, region: Region, text: string): Edit[] {
  const last = region.lastItemOf(block);
  const previous = last ?? (block.run ? block : undefined);
  const end = previous?.end ?? region.start + 1;
  const following = (previous ? previous.next : region.first)?.start ?? region.end - 1;
  const [line, nextLine] = [buffer.lineAt(end), buffer.lineAt(following)];
  if (line === nextLine) return [insert(end, ` ${text}${end === following ? ' ' : ''}`)];
  const outer = indentOf(buffer, buffer.lineAt(region.owner.start));
  const startsLine = last && buffer.lineAt(last.start) > buffer.lineAt(last.previous?.end ?? region.start);
  const indent = startsLine
    ? indentOf(buffer, buffer.lineAt(last.start))
    : outer + (outer.includes('\t') ? '\t' : '  ');
  return insertLines(buffer, [{ before: line + 1, text: indent + text }]);
}
