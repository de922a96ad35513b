/** The gpu ops whose form changed when they gained declarative formats, and the terminator that went away. */
import { Operation } from '../../../ir/operation';
import { matchAfterName, remove, replace } from '../item-text';
import type { FormRespelling, Respelling } from './respelling';

const DIMENSION_OPS = ['gpu.thread_id', 'gpu.block_id', 'gpu.block_dim', 'gpu.grid_dim'];
const GENERIC_DIMENSION =
  /^\s*\(\s*\)\s*<?\{\s*dimension\s*=\s*(?:"|#gpu<"?dim\s+)([xyz])"?>?\s*\}>?\s*:\s*\(\s*\)\s*->\s*(?:index\b|\(\s*index\s*\))/;
/** An upper bound or an attribute dictionary has no place in the string form. */
const KEYWORD_DIMENSION = /^\s+([xyz])\b(?!\s*(?:upper_bound|\{))/;

const MODE_FIRST = /^\s+(xor|up|down|idx)\s+(%[^:{]*?)(?=\s*:)/;
const MODE_LAST = /^\s+(%[^:{]*?)\s+(xor|up|down|idx)(?=\s*:)/;

export const respellDimension: FormRespelling = (op, { buffer, rules }) => {
  if (!(op instanceof Operation && DIMENSION_OPS.includes(op.name))) return undefined;
  const hasFormat = rules.op(op.name)?.spec.assemblyFormat !== undefined;
  const match =
    matchAfterName(buffer, op, GENERIC_DIMENSION) ??
    (hasFormat ? undefined : matchAfterName(buffer, op, KEYWORD_DIMENSION));
  if (!match) return undefined;
  const dimension = match.groups[1];
  const text = hasFormat ? `${op.name} ${dimension}` : `"${op.name}"() {dimension = "${dimension}"} : () -> index`;
  return { title: `Write '${text}'`, edits: [replace({ start: op.focusStart, end: match.end }, text)] };
};

export const respellShuffle: FormRespelling = (op, { buffer, rules }) => {
  if (!(op instanceof Operation && op.name === 'gpu.shuffle')) return undefined;
  const hasFormat = rules.op(op.name)?.spec.assemblyFormat !== undefined;
  const match = matchAfterName(buffer, op, hasFormat ? MODE_LAST : MODE_FIRST);
  if (!match) return undefined;
  const [whole, first, second] = match.groups;
  const [mode, operands] = hasFormat ? [second, first] : [first, second];
  const operandsStart = match.start + whole.indexOf('%');
  const operandsEnd = operandsStart + operands.length;
  return {
    title: `Move '${mode}' ${hasFormat ? 'before' : 'after'} the operands`,
    edits: [
      replace({ start: match.start, end: operandsStart }, hasFormat ? ` ${mode} ` : ' '),
      replace({ start: operandsEnd, end: match.end }, hasFormat ? '' : ` ${mode}`),
    ],
  };
};

export const removeModuleEnd: Respelling = (op, { buffer, rules }) =>
  op instanceof Operation && op.name === 'gpu.module_end' && !rules.op(op.name) && !op.next
    ? { title: "Remove 'gpu.module_end'", edits: [remove(buffer, op)] }
    : undefined;
