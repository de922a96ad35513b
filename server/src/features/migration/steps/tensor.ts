/** The steps for the tensor and bufferization dialects. */
import { reassociationOf } from '../../../dialects/common/reshapes';
import { printType } from '../../../ir/print';
import { notUnderstood } from '../../../ir/problem';
import { elementCount, shapeOf } from '../../../ir/type-queries';
import { DYNAMIC, tensorType } from '../../../ir/types';
import { insert } from '../../fixes/item-text';
import type { OpSite } from '../op-site';
import { left, moveOps, type Outcome, renameOps, rewrite, type Step } from '../step';

export const TENSOR_STEPS: readonly Step[] = [
  rewrite(19, 'tensor.expand_shape', addOutputShape),
  rewrite(20, 'bufferization.to_tensor bufferization.to_memref', addTensorType),
  renameOps(21, { 'bufferization.to_memref': 'bufferization.to_buffer' }),
  moveOps(21, 'tensor', 'linalg', 'pack unpack'),
];

/** The tensor's type used to follow from the buffer's. */
function addTensorType(site: OpSite): Outcome {
  if (site.isGeneric) return undefined;
  const written = site.types.find(({ range }) => range.end === site.end);
  if (written?.type.kind !== 'memref') return undefined;
  const tensor = printType(tensorType(written.type.shape, written.type.element));
  return site.op.name === 'bufferization.to_tensor'
    ? insert(site.end, ` to ${tensor}`)
    : insert(written.range.start, `${tensor} to `);
}

/** A dynamic size is that of the source's dimension, divided by the static sizes of its group. */
function addOutputShape(site: OpSite): Outcome {
  const { op } = site;
  const [source] = op.operands;
  const shape = shapeOf(op.results[0].type) ?? notUnderstood();
  if (site.isGeneric) {
    if (shape.includes(DYNAMIC)) return left('its dynamic sizes must become operands');
    return site.addAttributes(`static_output_shape = array<i64: ${shape.join(', ')}>`);
  }
  const sizes = shape.map(String);
  const added: string[] = [];
  const define = (hint: string, text: string): string => {
    const name = site.fresh(hint);
    added.push(`${name} = ${text}`);
    return name;
  };
  const constant = (value: number): string => define(`c${value}`, `arith.constant ${value} : index`);
  for (const [dimension, group] of reassociationOf(op).entries()) {
    const dynamic = group.filter((index) => shape[index] === DYNAMIC);
    if (dynamic.length === 0) continue;
    const divisor = elementCount(group.map((index) => shape[index]).filter((size) => size !== DYNAMIC));
    if (dynamic.length > 1 || divisor === 0) return left('its dynamic sizes do not follow from the source');
    const whole = define(
      'dim',
      `${op.name.split('.')[0]}.dim ${site.name(source)}, ${constant(dimension)} : ${site.typeText(source.type)}`,
    );
    sizes[dynamic[0]] = divisor === 1 ? whole : define('size', `arith.divui ${whole}, ${constant(divisor)} : index`);
  }
  const groups = site.match(/\[(?:[^[\]]|\[[^[\]]*\])*\]/) ?? notUnderstood();
  return [site.before(...added), insert(groups.end, ` output_shape [${sizes.join(', ')}]`)];
}
