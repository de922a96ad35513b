/** Strided layouts, which were affine maps up to LLVM 15, and the result types of views. */
import { linearMap, stridesContradict } from '../../../dialects/memref/layouts';
import { rankedMemRefOf } from '../../../dialects/memref/type-queries';
import type { Analysis } from '../../../document/analysis';
import { interfacesOf } from '../../../interfaces/meaning';
import { Operation } from '../../../ir/operation';
import { printSize, printType } from '../../../ir/print';
import { type Strides, stridesAndOffset } from '../../../ir/strides';
import { DYNAMIC, type MemRefType, type Type } from '../../../ir/types';
import { walk } from '../../../ir/walk';
import type { OpSite } from '../op-site';
import { left, type Outcome, respell, rewrite, type SpellingSite, type Step } from '../step';

const RESHAPES = ['memref.collapse_shape', 'memref.expand_shape'];
const OFFSET_AND_STRIDES = /\boffset\s*:\s*([-\w?]+)\s*,\s*strides\s*:\s*(\[[^\]]*\])/g;
const LAYOUT_MAP = /(,\s*)(?:#[\w$.-]+|affine_map<[^>]*->[^>]*>)/;

export const MEMREF_LAYOUT_STEPS: readonly Step[] = [
  respell(16, /\bmemref</, respellLayout),
  rewrite(16, RESHAPES.join(' '), writeInferredType),
  rewrite(19, 'memref.subview', writeInferredType),
];

/**
 * `offset: 2, strides: [4, 1]` was short for a map, so the two spelt one type. Such a map becomes strided too, and
 * where it is the identity the layout goes.
 */
function respellLayout(text: string, site: SpellingSite): string | undefined {
  const [short] = text.matchAll(OFFSET_AND_STRIDES);
  if (!short && !LAYOUT_MAP.test(text)) return undefined;
  const type = site.type();
  if (short) {
    const [before, after] = [text.slice(0, short.index), text.slice(short.index + short[0].length)];
    const isIdentity = type?.kind === 'memref' && !type.layout;
    return isIdentity ? before.replace(/\s*,\s*$/, '') + after : before + strided(short[2], short[1]) + after;
  }
  const layout = mappedStrides(type);
  if (!layout) return undefined;
  const { layouts, bindsSymbols } = surveyOf(site.analysis);
  // An allocation binds a strided layout's symbols in one order, which this map may not have.
  if (!layouts.has(printLayout(layout)) || (bindsSymbols && (type as MemRefType).layout !== linearMap(layout)))
    return undefined;
  return text.replace(LAYOUT_MAP, `$1${printLayout(layout)}`);
}

const mappedStrides = (type: Type | undefined): Strides | undefined =>
  type?.kind === 'memref' && type.layout?.kind === 'affine-map' && type.layout.exact
    ? stridesAndOffset(type)
    : undefined;

const strided = (strides: string, offset: string): string =>
  offset === '0' ? `strided<${strides}>` : `strided<${strides}, offset: ${offset}>`;

const printLayout = ({ strides, offset }: Strides): string =>
  strided(`[${strides.map(printSize).join(', ')}]`, printSize(offset));

interface Survey {
  /** Those that must become strided: the ones written in short, and the results of reshapes. */
  readonly layouts: Set<string>;
  bindsSymbols: boolean;
}

const surveys = new WeakMap<Analysis, Survey>();

function surveyOf(analysis: Analysis): Survey {
  const known = surveys.get(analysis);
  if (known) return known;
  const survey: Survey = { layouts: new Set(), bindsSymbols: false };
  const code = analysis.buffer.slice(0, analysis.buffer.length).replace(/\/\/.*/g, '');
  for (const [, offset, strides] of code.matchAll(OFFSET_AND_STRIDES))
    survey.layouts.add(strided(strides.replace(/\s/g, '').replaceAll(',', ', '), offset));
  for (const { body } of analysis.chunks)
    walk(body, (op) => {
      if (!(op instanceof Operation && op.isParsed)) return;
      const type = op.results[0]?.type;
      const layout = mappedStrides(type);
      if (!layout) return;
      if (RESHAPES.includes(op.name)) survey.layouts.add(printLayout(layout));
      survey.bindsSymbols ||= /\.alloca?$/.test(op.name) && [layout.offset, ...layout.strides].includes(DYNAMIC);
    });
  surveys.set(analysis, survey);
  return survey;
}

/** The view gets the type that is now demanded of it, and a cast gives its users the old one. */
function writeInferredType(site: OpSite): Outcome {
  const { op } = site;
  const [result] = op.results;
  const old = rankedMemRefOf(result);
  const [inferred] = interfacesOf(site.next.op(op.name)).inferredTypes?.(op) ?? [];
  const written = site.types.findLast(({ type }) => type === old);
  if (inferred?.kind !== 'memref' || inferred === old || !written) return undefined;
  const [was, is] = [stridesAndOffset(old), stridesAndOffset(inferred)];
  if (!was || !is || String(old.shape) !== String(inferred.shape)) return undefined;
  // A reshape is also held to whether a layout is written.
  const isSpeltAlike = op.name === 'memref.subview' || !old.layout === !inferred.layout;
  if (isSpeltAlike && printLayout(was) === printLayout(is)) return undefined;
  if (stridesContradict(old, inferred))
    return left(`its result type contradicts the layout that follows from its source, ${printLayout(is)}`);
  const retype = site.replace(written.range, printType(inferred));
  if (!result.firstUse) return retype;
  const view = site.fresh(`${result.name}_view`);
  return [
    site.replace({ start: result.focusStart, end: result.focusEnd }, view),
    retype,
    site.after(`${result.name} = memref.cast ${view} : ${printType(inferred)} to ${site.text(written.range)}`),
  ];
}
