/** The steps for the tensor and bufferization dialects. */
import { printType } from '../../../ir/print';
import { notUnderstood } from '../../../ir/problem';
import { shapeOf } from '../../../ir/type-queries';
import { DYNAMIC, tensorType } from '../../../ir/types';
import { insert } from '../../fixes/item-text';
import type { OpSite } from '../op-site';
import { moveOps, type Outcome, renameOps, rewrite, type Step } from '../step';

export const TENSOR_STEPS: readonly Step[] = [
  rewrite(14, 'tensor.extract_slice tensor.insert_slice memref.subview', completeSlice),
  rewrite(20, 'bufferization.to_tensor bufferization.to_memref', addTensorType),
  renameOps(21, { 'bufferization.to_memref': 'bufferization.to_buffer' }),
  moveOps(21, 'tensor', 'linalg', 'pack unpack'),
];

/** The tensor's type used to follow from the buffer's. */
function addTensorType(site: OpSite): Outcome {
  if (site.isGeneric || site.isFollowedBy('to')) return undefined;
  const written = site.types.find(({ range }) => range.end === site.end);
  if (written?.type.kind !== 'memref') return undefined;
  const tensor = printType(tensorType(written.type.shape, written.type.element));
  return site.op.name === 'bufferization.to_tensor'
    ? insert(site.end, ` to ${tensor}`)
    : insert(written.range.start, `${tensor} to `);
}

/** A slice could leave out its last dimensions, which it then took whole. */
function completeSlice(site: OpSite): Outcome {
  const { op } = site;
  const whole = op.operands[op.name === 'tensor.insert_slice' ? 1 : 0];
  const shape = shapeOf(whole.type) ?? notUnderstood();
  const lists = site.match(/\[([^\]]*)\]\s*\[([^\]]*)\]\s*\[([^\]]*)\]/);
  if (site.isGeneric || !lists) return undefined;
  const added: string[] = [];
  const sizeOf = (dimension: number): string => {
    if (shape[dimension] !== DYNAMIC) return `${shape[dimension]}`;
    const [index, size] = [site.fresh(`c${dimension}`), site.fresh('dim')];
    added.push(
      `${index} = arith.constant ${dimension} : index`,
      `${size} = ${op.name.split('.')[0]}.dim ${site.name(whole)}, ${index} : ${site.typeText(whole.type)}`,
    );
    return size;
  };
  const edits = [() => '0', sizeOf, () => '1'].flatMap((fill: typeof sizeOf, list) => {
    const written = lists.groups[list + 1];
    const count = written.trim() ? written.split(',').length : 0;
    const missing = [...shape.keys()].slice(count).map(fill);
    return missing.length > 0 ? insert(lists.range(list + 1).end, (count ? ', ' : '') + missing.join(', ')) : [];
  });
  return added.length > 0 ? [site.before(...added), ...edits] : edits;
}
