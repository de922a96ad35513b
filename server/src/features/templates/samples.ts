/** Plausible types and attributes for placeholders, chosen to meet the table's constraints. */

import { formatContext } from '../../dialects/format-context';
import { dialectOf } from '../../ir/dialect-name';
import { printName } from '../../ir/print';
import type { Type } from '../../ir/types';
import { evaluateType } from '../../ods/evaluate-type';
import type {
  AttributeKind,
  AttributePredicate,
  DefinitionSpec,
  EnumSpec,
  OpAttributeSpec,
  ParameterKind,
  TypePredicate,
} from '../../ods/schema';
import type { Rules } from '../../semantics/rules';
import { type FormatElement, parseFormat, unqualified } from '../../syntax/format/grammar';
import { SyntaxFailure } from '../../syntax/parser';
import { placeholder, tighten } from './template';

const SCALARS = ['f32', 'i32', 'index', 'i1', 'f16', 'bf16', 'i8', 'i16', 'i64', 'f64', 'f8E4M3FN', 'f8E4M3FNUZ'];
const NARROW_FLOATS = ['f8E5M2', 'f8E8M0FNU', 'f6E2M3FN', 'f4E2M1FN'];
const TYPES = [
  ...SCALARS,
  ...['4', '2', '8', '16', '32', '4x4', '[4]'].flatMap((shape) =>
    [...SCALARS, ...NARROW_FLOATS].map((element) => `vector<${shape}x${element}>`),
  ),
  ...['?', '4', '4x4', '*'].flatMap((shape) => SCALARS.map((element) => `memref<${shape}x${element}>`)),
  'tensor<?xf32>',
  'tensor<?x?x?x?xf32>',
  'tensor<?x?x?x?x?x?xf32>',
  'complex<f32>',
  '(f32) -> ()',
  '!gpu.mma_matrix<16x16xf16, "COp">',
  '!llvm.ptr',
];

/** Types whose syntax or rules no table gives. */
const DIALECT_TYPES: Readonly<Record<string, string>> = {
  'amdgpu.tdm_gather_base': '<f32, i32>',
  'gpu.mma_matrix': '<16x16xf16, "COp">',
  'fir.ref': '<f32>',
  'fir.box': '<f32>',
  'fir.shape': '<1>',
  'hlfir.expr': '<?xf32>',
};

/** Kept apart from `TYPES`, which would load their table for every op. */
const IMPLEMENTERS: Readonly<Record<string, string>> = {
  TransformHandleTypeInterface: '!transform.any_op',
  TransformParamTypeInterface: '!transform.param<i64>',
  TransformValueHandleTypeInterface: '!transform.any_value',
};

const ATTRIBUTES: Partial<Record<AttributeKind, string>> = {
  unit: 'unit',
  float: '0.0',
  string: '"text"',
  array: '[]',
  dictionary: '{}',
  symbolRef: '@symbol',
  flatSymbolRef: '@symbol',
  affineMap: 'affine_map<(d0) -> (d0)>',
  integerSet: 'affine_set<(d0) : (d0 >= 0)>',
  location: 'loc(unknown)',
  elements: 'dense<0> : vector<1xi32>',
  denseElements: 'dense<0> : vector<1xi32>',
  denseIntElements: 'dense<0> : vector<1xi32>',
};

const parsedTypes = new WeakMap<Rules, readonly (readonly [text: string, type: Type])[]>();

export function sampleType(rules: Rules, predicate: TypePredicate): string {
  const first = (verdict: boolean | undefined): string | undefined =>
    typesOf(rules).find(([, type]) => evaluateType(predicate, type) === verdict)?.[0];
  const named = find(predicate, 'dialectType')?.name;
  const own = named && `!${named}${DIALECT_TYPES[named] ?? bodyOf(rules, rules.table(dialectOf(named))?.type(named))}`;
  const implementer = IMPLEMENTERS[find(predicate, 'interface')?.name ?? ''];
  return first(true) ?? own ?? implementer ?? first(undefined) ?? 'f32';
}

/** An attribute where a format names it, which may leave out its type or its `#dialect.mnemonic`. */
export function attributeInFormat(rules: Rules, spec: OpAttributeSpec, isQualified: boolean): string {
  const { name, property, definition } = spec;
  if (spec.syntax === 'symbolName') return `«@${name === 'sym_name' ? 'name' : name}»`;
  if (spec.syntax === 'enum' && spec.enum) return choice(name, spec.enum);
  if (property) {
    const value = property.value.kind === 'unit' ? 'unit' : parameter(rules, name, property.value);
    return property.keyword ? `${property.keyword}<${value}>` : value;
  }
  const body = definition && !isQualified && bodyOf(rules, attributeNamed(rules, definition));
  // An enum's wrapper calls its one parameter `value`.
  if (body) return spec.enum ? body.replace('«value≔', `«${name}≔`) : body;
  if (!isQualified && /^dense\w+Array$/.test(spec.storage ?? '')) return `[${placeholder(name, '0')}]`;
  return attributeValue(rules, spec);
}

/** `name = value`, for a dictionary. */
export function attributeEntry(rules: Rules, spec: OpAttributeSpec): string {
  const isNumber = (spec.storage === 'integer' || spec.storage === 'float') && spec.valueType;
  return `${spec.name} = ${attributeValue(rules, spec)}${isNumber ? ` : ${spec.valueType}` : ''}`;
}

function attributeValue(rules: Rules, spec: OpAttributeSpec): string {
  const { name, storage, definition, enum: cases } = spec;
  if (definition) return qualified(rules, definition);
  // Before it was an enum, only the verifier knew a dimension's values.
  if (name === 'dimension' && storage === 'string') return placeholder(name, '"x"', '"y"', '"z"');
  if (cases) {
    const spellings = cases.cases.map(({ keyword, value }) => (storage === 'string' ? `"${keyword}"` : `${value}`));
    return placeholder(name, ...spellings);
  }
  return sampleAttribute(rules, name, spec.constraint.predicate, storage);
}

function sampleAttribute(rules: Rules, name: string, predicate: AttributePredicate, storage?: AttributeKind): string {
  const kind = storage ?? find(predicate, 'builtinAttribute')?.name;
  if (kind === 'bool') return placeholder(name, 'false', 'true');
  if (kind === 'symbolRef' || kind === 'flatSymbolRef') return `«@${name}»`;
  if (kind === 'type')
    return placeholder(name, sampleType(rules, find(predicate, 'typeValue')?.predicate ?? { kind: 'any' }));
  const count = find(predicate, 'count')?.min;
  const dense = /^dense(\w+)Array$/.exec(kind ?? '')?.[1].toLowerCase();
  if (dense === 'bool') return `array<i1: ${placeholder(name, 'false')}>`;
  if (dense) return `array<${dense}: ${placeholder(name, new Array(count ?? 1).fill(0).join(', '))}>`;
  if (kind === 'array' && name === 'objects') return `[#gpu.object<«#nvvm.target», «"binary"»>]`;
  if (kind === 'array' && name === 'reassociation') return placeholder(name, '[[0, 1]]');
  if (kind === 'array' && count) {
    const element = sampleAttribute(rules, name, find(predicate, 'each')?.predicate ?? { kind: 'any' });
    return `[${new Array(count).fill(element).join(', ')}]`;
  }
  const values = find(predicate, 'oneOf')?.values;
  if (values) return placeholder(name, ...values.map((value) => JSON.stringify(value)));
  const least = find(predicate, 'powerOfTwo') ? 1 : Math.max(0, find(predicate, 'value')?.min ?? 0);
  return placeholder(name, (kind && ATTRIBUTES[kind]) ?? `${least}`);
}

function qualified(rules: Rules, name: string): string {
  const body = bodyOf(rules, attributeNamed(rules, name));
  const dialect = dialectOf(name);
  return body === '' || body.startsWith('<')
    ? `#${name}${body}`
    : `#${dialect}<${name.slice(dialect.length + 1)} ${body}>`;
}

/** What follows the mnemonic of a dialect's type or attribute. */
function bodyOf(rules: Rules, spec: DefinitionSpec | undefined): string {
  if (!spec?.assemblyFormat) return '';
  const written = (element: FormatElement): string => {
    if (element.kind === 'literal') return element.text;
    if (element.kind === 'optional') return element.absent.map(written).join(' ');
    if (element.kind !== 'variable' && element.kind !== 'directive') return '';
    const all = element.kind === 'directive' && element.arguments[0]?.kind !== 'variable';
    const names = (element.kind === 'variable' ? [element] : element.arguments).map(
      (each) => 'name' in each && each.name,
    );
    return spec.parameters
      .filter((each) => (all || names.includes(each.name)) && !each.optional && !each.selfType)
      .map(({ name, value }) => (element.name === 'struct' ? `${name} = ` : '') + parameter(rules, name, value))
      .join(', ');
  };
  return tighten(parseFormat(spec.assemblyFormat).map(unqualified).map(written).join(' ')).trim();
}

function parameter(rules: Rules, name: string, value: ParameterKind): string {
  switch (value.kind) {
    case 'enum':
      return choice(name, value.enum);
    case 'array':
      return parameter(rules, name, value.element);
    case 'type':
      return placeholder(name, sampleType(rules, value.predicate));
    case 'attribute':
      return value.definition ? qualified(rules, value.definition) : sampleAttribute(rules, name, value.predicate);
    case 'bool':
      return placeholder(name, 'false', 'true');
    case 'affineMap':
      return placeholder(name, '(d0) -> (d0)');
    default:
      return placeholder(name, ATTRIBUTES[value.kind as AttributeKind] ?? '0');
  }
}

function choice(name: string, { cases }: EnumSpec): string {
  return placeholder(name, ...cases.map(({ keyword }) => printName(keyword)));
}

/** The first part of a predicate that has this kind and is not negated. */
function find<P extends TypePredicate | AttributePredicate, Kind extends P['kind']>(
  predicate: P,
  kind: Kind,
): (P & { kind: Kind }) | undefined {
  if (predicate.kind === kind) return predicate as P & { kind: Kind };
  const parts = 'of' in predicate ? (predicate.of as readonly P[]) : [];
  return parts.map((part) => find(part, kind)).find(Boolean);
}

const attributeNamed = (rules: Rules, name: string): DefinitionSpec | undefined =>
  rules.table(dialectOf(name))?.attribute(name);

/** Those of `TYPES` that the release can read. */
function typesOf(rules: Rules): readonly (readonly [text: string, type: Type])[] {
  let types = parsedTypes.get(rules);
  if (types) return types;
  const { typeFromText } = formatContext(rules);
  types = TYPES.flatMap((text) => {
    try {
      return [[text, typeFromText(text)] as const];
    } catch (thrown) {
      if (thrown instanceof SyntaxFailure) return [];
      throw thrown;
    }
  });
  parsedTypes.set(rules, types);
  return types;
}
