/** The shape of an amdgpu matrix product: `32x32x8` before the operands, or else attributes or nothing at all. */
import { Operation } from '../../../ir/operation';
import type { RegisteredOp } from '../../../semantics/rules';
import type { Change, Edit } from '../fix';
import { insert, type Match, matchAfterName, replace } from '../item-text';
import type { FormRespelling } from './respelling';

const MATRIX_OPS = ['amdgpu.mfma', 'amdgpu.scaled_mfma', 'amdgpu.wmma'];
/** The shape, the operands, the attribute dictionary with the space before it, and the types. */
const PARTS = /^(\s*\d+\s*x\s*\d+\s*x\s*\d+)?(\s*[%(][^{:]*?\+\s*%[\w$.#-]+)(\s*\{[^{}]*\})?([^{}]*)/;
const SHAPE_ENTRY = /^([mnk])\s*=\s*(\d+)/;
const WMMA_SHAPE = '16x16x16';
/** With these types the chipset decided whether K was 16 or 32. */
const AMBIGUOUS_WMMA = /<16x[su]?i4>.*<8xi32>|<8x[su]?i4>.*<4xi32>/s;

export const respellMatrixShape: FormRespelling = (op, { buffer, rules }) => {
  if (!(op instanceof Operation && MATRIX_OPS.includes(op.name))) return undefined;
  const definition = rules.op(op.name);
  const parts = matchAfterName(buffer, op, PARTS);
  if (!definition || !parts) return undefined;
  const wantsShape = definition.spec.assemblyFormat?.includes('MNKDimensionList');
  if (wantsShape) return parts.groups[1] ? undefined : addShape(op, parts);
  return parts.groups[1] ? removeShape(definition, parts) : undefined;
};

function addShape(op: Operation, parts: Match): Change | undefined {
  const entries = entriesOf(parts);
  const sizes = new Map(entries.map((entry) => SHAPE_ENTRY.exec(entry)).map((match) => [match?.[1], match?.[2]]));
  const written = ['m', 'n', 'k'].flatMap((name) => sizes.get(name) ?? []);
  const isImplied = op.name === 'amdgpu.wmma' && written.length === 0 && !AMBIGUOUS_WMMA.test(parts.groups[4]);
  if (written.length < 3 && !isImplied) return undefined;
  const shape = isImplied ? WMMA_SHAPE : written.join('x');
  const others = entries.filter((entry) => !SHAPE_ENTRY.test(entry));
  return {
    title: `Write the shape as '${shape}'`,
    edits: [insert(parts.start, ` ${shape}`), ...(isImplied ? [] : [withEntries(parts, others)])],
  };
}

function removeShape(definition: RegisteredOp, parts: Match): Change | undefined {
  const [, written, , , types] = parts.groups;
  const shape = written.replace(/\s/g, '');
  const removal = replace({ start: parts.start, end: parts.start + written.length }, '');
  if (!definition.declares('m')) {
    const isImplied = shape === WMMA_SHAPE && !AMBIGUOUS_WMMA.test(types);
    return isImplied ? { title: `Remove '${shape}'`, edits: [removal] } : undefined;
  }
  const entries = entriesOf(parts);
  const added = shape.split('x').map((size, index) => `${'mnk'[index]} = ${size} : i32`);
  if (definition.declares('blocks') && !entries.some((entry) => /^blocks\b/.test(entry)))
    added.push('blocks = 1 : i32');
  return { title: `Write '${shape}' as attributes`, edits: [removal, withEntries(parts, [...added, ...entries])] };
}

function entriesOf({ groups: [, , , dictionary = ''] }: Match): string[] {
  const entries = dictionary.trim().slice(1, -1).split(',');
  return entries.map((entry) => entry.trim()).filter((entry) => entry !== '');
}

function withEntries({ start, groups }: Match, entries: readonly string[]): Edit {
  const [, shape = '', operands, dictionary = ''] = groups;
  const from = start + shape.length + operands.length;
  return replace({ start: from, end: from + dictionary.length }, entries.length > 0 ? ` {${entries.join(', ')}}` : '');
}
