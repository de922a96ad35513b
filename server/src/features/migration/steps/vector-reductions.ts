/** The steps for the ways in which vector ops combine elements. */
import { stringOf } from '../../../ir/attribute-queries';
import { AliasMention } from '../../../ir/item';
import { printAttribute, printType } from '../../../ir/print';
import { notUnderstood } from '../../../ir/problem';
import { elementTypeOrSelf } from '../../../ir/type-queries';
import { FLOAT_WIDTHS, type Type } from '../../../ir/types';
import type { Edit } from '../../fixes/fix';
import { insert, matchesIn } from '../../fixes/item-text';
import type { OpSite } from '../op-site';
import { alsoOpaque, left, type Outcome, rewrite, type Step } from '../step';

const COMBINERS = 'vector.reduction vector.multi_reduction vector.scan vector.contract vector.outerproduct';

/** The bits of each type's positive and negative infinity. */
const INFINITIES: Readonly<Record<string, readonly [string, string]>> = {
  f16: ['0x7C00', '0xFC00'],
  bf16: ['0x7F80', '0xFF80'],
  f32: ['0x7F800000', '0xFF800000'],
  f64: ['0x7FF0000000000000', '0xFFF0000000000000'],
};

/** The custom form of `vector.reduction` is opaque before LLVM 19. */
export const REDUCTION_STEPS: readonly Step[] = [
  alsoOpaque(
    rewrite(14, COMBINERS, (site) => {
      const quoted = site.tokens.find(({ text }) => text === '"min"' || text === '"max"');
      return quoted ? insert(quoted.end - 1, orderOf(site)) : extendKind(site, /(?<=<)(min|max)(?=>)/g, orderOf(site));
    }),
  ),
  alsoOpaque(rewrite(15, 'vector.reduction', unquoteKind)),
  rewrite(15, 'vector.multi_reduction', addAccumulator),
  rewrite(16, 'vector.contract', (site) => (site.isGeneric ? typeIterators(site, 'vector') : undefined)),
  // `vector.reduction` was lowered to an intrinsic that skips a NaN; the others to `arith` ops that pass it on.
  alsoOpaque(
    rewrite(19, COMBINERS, (site) =>
      extendKind(site, /(?<=<\s?)(min|max)f(?=\s*>)/g, site.op.name === 'vector.reduction' ? 'numf' : 'imumf'),
    ),
  ),
];

function unquoteKind(site: OpSite): Outcome {
  if (site.isGeneric) {
    const kind = stringOf(site.op.attribute('kind'));
    return kind ? site.setAttribute('kind', `#vector.kind<${kind}>`) : undefined;
  }
  const [first] = site.tokens;
  return first?.text.startsWith('"') ? site.replace(first, `<${first.text.slice(1, -1)}>`) : undefined;
}

/** In the generic form, iterator types were strings. */
export function typeIterators(site: OpSite, dialect: string): Edit[] {
  const value = site.entry('iterator_types')?.value;
  return value ? [site.replace(value, site.text(value).replace(/"(\w+)"/g, `#${dialect}.iterator_type<$1>`))] : [];
}

/** A kind is written in the op, or in an alias such as a contraction's trait. */
function extendKind(site: OpSite, pattern: RegExp, suffix: string): Edit[] {
  const aliases = site.op.mentions.flatMap((each) => (each instanceof AliasMention && each.alias?.definitions) || []);
  return [site.op, ...new Set(aliases)]
    .flatMap((item) => matchesIn(site.buffer, item, pattern))
    .map((match) => site.replace(match, match.groups[1] + suffix));
}

/** How `min` and `max` compared the op's elements. */
function orderOf({ op, tokens }: OpSite): string {
  const element = op.isParsed ? printType(elementTypeOrSelf(op.results[0].type)) : (tokens.at(-1)?.text ?? '');
  if (FLOAT_WIDTHS.has(element)) return 'f';
  return element.startsWith('ui') || (element === 'index' && op.name === 'vector.reduction') ? 'ui' : 'si';
}

function addAccumulator(site: OpSite): Outcome {
  const { op } = site;
  const { type } = op.results[0];
  const kind = /(\w+)[">]$/.exec(printAttribute(op.attribute('kind') ?? notUnderstood()))?.[1] ?? '';
  const neutral = neutralElement(kind, elementTypeOrSelf(type));
  if (neutral === undefined) return left(`it needs an accumulator that '${kind}' leaves unchanged`);
  const name = site.fresh('neutral');
  const value = type.kind === 'vector' ? `dense<${neutral}>` : neutral;
  const edits = [
    site.before(`${name} = arith.constant ${value} : ${site.typeText(type)}`),
    insert((site.match(/%[\w$.#-]+/) ?? notUnderstood()).end, `, ${name}`),
  ];
  if (!site.isGeneric) return edits;
  return [...edits, insert((site.match(/\)\s*->[^)]*\)?$/) ?? notUnderstood()).start, `, ${printType(type)}`)];
}

function neutralElement(kind: string, element: Type): string | undefined {
  if (element.kind === 'float') {
    const [minf, maxf] = INFINITIES[element.name] ?? [];
    // Adding a positive zero would lose the sign of a negative one.
    return { add: '-0.0', mul: '1.0', minf, maxf }[kind];
  }
  const ofAnyWidth = { add: '0', or: '0', xor: '0', maxui: '0', mul: '1', and: '-1', minui: '-1' }[kind];
  if (ofAnyWidth || element.kind !== 'integer' || element.width === 0) return ofAnyWidth;
  const half = 1n << BigInt(element.width - 1);
  return { minsi: `${half - 1n}`, maxsi: `${-half}` }[kind];
}
