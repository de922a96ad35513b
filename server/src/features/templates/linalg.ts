/** Templates for linalg's ops, of which the many named ones differ only in their operands and attributes. */
import { namedOps } from '../../dialects/linalg/named-ops';
import type { HandWritten } from './hand-written';
import { region } from './template';

const SHAPED = 'tensor<?x?xf32>';
const ATTRIBUTES = '⟦ {attributes}⟧';
const YIELD = 'linalg.yield «%value» : «type≔f32»';
const BODY = region(YIELD);
const maps = (loops: string, ...indices: string[]): string =>
  `indexing_maps = [${indices.map((index) => `«map≔affine_map<(${loops}) -> (${index})>»`).join(', ')}]`;

function operands(inputs: readonly string[], init = SHAPED): string {
  const names = inputs.map((_, index) => `«%input${inputs.length > 1 ? index + 1 : ''}»`);
  const types = inputs.map((type) => `«type≔${type}»`);
  return ` ins(${names.join(', ')} : ${types.join(', ')}) outs(«%init» : «type≔${init}»)`;
}

const ONE = operands([SHAPED]);
const RESULT = '⟦ -> result-types⟧';
const ARGUMENTS = ' (%in: «type≔f32», %out: «type≔f32»)';
const TEMPLATES: Readonly<Record<string, string>> = {
  generic: ` {${maps('i, j', 'i, j', 'i, j')}, iterator_types = [«iterators≔"parallel", "parallel"»]}${ONE} ${region(YIELD, `^bb0${ARGUMENTS.trim()}:`)}${RESULT}`,
  contract: ` ${maps('m, n, k', 'm, k', 'k, n', 'm, n')}${operands([SHAPED, SHAPED])}${RESULT}`,
  elementwise: ` kind=#linalg.elementwise_kind<«kind≔exp»>⟦ indexing_maps = [maps]⟧${ONE}${RESULT}`,
  fill: `${operands(['f32'])}${RESULT}`,
  fill_rng_2d: `${operands(['f64', 'f64', 'i32'])}${RESULT}`,
  map: `${ONE}${ATTRIBUTES}${ARGUMENTS} ${BODY}`,
  reduce: `${ONE} dimensions = [«dimensions≔1»]${ATTRIBUTES}${ARGUMENTS} ${BODY}`,
  transpose: `${ONE} permutation = [«permutation≔1, 0»]${ATTRIBUTES}`,
  broadcast: `${ONE} dimensions = [«dimensions≔0»]${ATTRIBUTES}`,
  yield: '⟦ %values : types⟧',
};

export function linalgTemplates(opName: string): HandWritten[] | undefined {
  if (!opName.startsWith('linalg.')) return undefined;
  const name = opName.slice('linalg.'.length);
  const template = TEMPLATES[name] ?? namedTemplate(name);
  if (!template) return undefined;
  // Up to LLVM 21 a map's body has no argument for the init.
  const older = name === 'map' ? [{ template: template.replace(', %out: «type≔f32»', ''), until: 21 }] : [];
  return [...older, { template }];
}

function namedTemplate(name: string): string | undefined {
  const named = namedOps().get(name);
  if (!named) return undefined;
  const typeOf = (letters: string): string => (letters ? `tensor<${'?x'.repeat(letters.length)}f32>` : 'i32');
  const anyRank = name.endsWith('unsigned') ? 'tensor<?x?xi32>' : SHAPED;
  const types = named.subscripts?.map(typeOf) ?? new Array<string>(named.inputCount + 1).fill(anyRank);
  const init = named.subscripts?.at(-1) === '' ? 'tensor<f32>' : types[named.inputCount];
  return `${ATTRIBUTES}${operands(types.slice(0, -1), init)}${RESULT}`;
}
