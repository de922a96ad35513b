/** The steps for memref ops, apart from their layouts, and for the tensor ops that changed with them. */
import { rankedMemRefOf } from '../../../dialects/memref/type-queries';
import { elementsOf, integersOf } from '../../../ir/attribute-queries';
import { printType } from '../../../ir/print';
import { notUnderstood } from '../../../ir/problem';
import { shapeOf } from '../../../ir/type-queries';
import { DYNAMIC, tensorType } from '../../../ir/types';
import { insert } from '../../fixes/item-text';
import type { OpSite } from '../op-site';
import { left, type Outcome, rewrite, type Step } from '../step';
import { denseArray } from './language';

const DYNAMIC_TEXT = '-9223372036854775808';

export const MEMREF_STEPS: readonly Step[] = [
  rewrite(16, 'memref.subview memref.reinterpret_cast tensor.extract_slice tensor.insert_slice', (site) =>
    ['static_offsets', 'static_sizes', 'static_strides'].flatMap((name) => {
      const value = site.entry(name)?.value;
      const list =
        value &&
        /^\[(.*)\]$/s
          .exec(site.text(value))?.[1]
          .replace(/\s*:\s*i64/g, '')
          .trim();
      if (list === undefined) return [];
      // A dynamic size was -1.
      const numbers = name === 'static_sizes' ? list.replace(/-1\b/g, DYNAMIC_TEXT) : list;
      return site.setAttribute(name, denseArray('i64', numbers));
    }),
  ),
  rewrite(19, 'memref.expand_shape tensor.expand_shape', addOutputShape),
  rewrite(19, 'memref.tensor_store', (site) => {
    const [tensor, memref] = site.op.operands;
    const { shape, element } = rankedMemRefOf(memref);
    const types = `(${printType(tensorType(shape, element))}, ${site.typeText(memref.type)}) -> ()`;
    const attributes = site.dictionaries.map((dictionary) => ` ${site.text(dictionary)}`).join('');
    const operands = `${site.name(tensor)} in writable ${site.name(memref)}`;
    return site.replaceOp(`bufferization.materialize_in_destination ${operands}${attributes} : ${types}`);
  }),
  rewrite(21, 'memref.assume_alignment', (site) => {
    const results = site.isGeneric ? site.match(/->\s*(\(\s*\))\s*$/) : undefined;
    return results && site.replace(results.range(1), site.typeText(site.op.operands[0].type));
  }),
];

/** A dynamic size is the source's, divided by the static sizes of its group. */
function addOutputShape(site: OpSite): Outcome {
  const { op } = site;
  if (site.entry('static_output_shape')) return undefined;
  const [source] = op.operands;
  const shape = shapeOf(op.results[0].type) ?? notUnderstood();
  const groups = (elementsOf(op.attribute('reassociation')) ?? []).map((group) => integersOf(group) ?? []);
  const sourceShape = shapeOf(source.type) ?? notUnderstood();
  const ops: string[] = [];
  const define = (hint: string, text: string): string => {
    const name = site.fresh(hint);
    ops.push(`${name} = ${text}`);
    return name;
  };
  const constant = (value: number): string => define(`c${value}`, `arith.constant ${value} : index`);
  const sizes = shape.map(String);
  for (const [index, group] of groups.entries()) {
    const dynamic = group.filter((dimension) => shape[dimension] === DYNAMIC);
    if (dynamic.length === 0) continue;
    const divisor = group.reduce((product, each) => (each === dynamic[0] ? product : product * shape[each]), 1);
    if (dynamic.length > 1 || divisor === 0 || index >= sourceShape.length)
      return left("its dynamic sizes do not follow from the source's, so 'output_shape' must be written by hand");
    const whole = define(
      'dim',
      `${op.name.split('.')[0]}.dim ${site.name(source)}, ${constant(index)} : ${site.typeText(source.type)}`,
    );
    sizes[dynamic[0]] = divisor === 1 ? whole : define('size', `arith.divui ${whole}, ${constant(divisor)} : index`);
  }
  const computed = ops.length > 0 ? [site.before(...ops)] : [];
  if (!site.isGeneric) {
    const lists = site.match(/\[[\d\s,[\]]*\]/);
    return lists && [...computed, insert(lists.end, ` output_shape [${sizes.join(', ')}]`)];
  }
  const parts = site.match(/^\s*\([^)]*(\)).*:\s*\(.*(\))\s*->\s*\(?\s*(?:memref|tensor|!)/s);
  const values = sizes.filter((size) => size.startsWith('%'));
  const numbers = sizes.map((size) => (size.startsWith('%') ? DYNAMIC_TEXT : size)).join(', ');
  return (
    parts && [
      ...computed,
      insert(parts.range(1).start, values.map((value) => `, ${value}`).join('')),
      site.addAttributes(`static_output_shape = ${denseArray('i64', numbers)}`),
      insert(parts.range(2).start, ', index'.repeat(values.length)),
    ]
  );
}
