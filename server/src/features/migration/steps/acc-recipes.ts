/** OpenACC's private copies need a recipe since LLVM 17. LLVM 22 moved its name from the construct to the data op. */
import { elementsOf } from '../../../ir/attribute-queries';
import type { Operation } from '../../../ir/operation';
import { printAttribute } from '../../../ir/print';
import { hasStaticShape, isDialectType, isOfDialect } from '../../../ir/type-queries';
import type { Use } from '../../../ir/value';
import type { Edit } from '../../fixes/fix';
import type { OpSite } from '../op-site';
import { type Left, left, type Outcome, rewrite, type Step } from '../step';
import {
  changeClauses,
  type EntryChanges,
  groupsOf,
  listed,
  type Operand,
  outerTokens,
  regroup,
} from './operand-groups';

const KINDS = [
  { keyword: 'private', group: /^(gangP|p)rivateOperands$/, list: /^privatization/, listName: 'privatizations' },
  { keyword: 'firstprivate', group: /first/i, list: /^firstprivatization/, listName: 'firstprivatizations' },
  { keyword: 'reduction', group: /^reductionOperands$/, list: /^reductionRecipes$/, listName: 'reductionRecipes' },
] as const;

export const ACC_RECIPE_STEPS: readonly Step[] = [
  rewrite(21, 'acc.parallel acc.serial acc.loop', (site) =>
    ['privatization', 'firstprivatization'].flatMap((name) =>
      site.next.op(site.op.name)?.declares(`${name}Recipes`) ? site.renameAttribute(`${name}s`, `${name}Recipes`) : [],
    ),
  ),
  rewrite(22, 'acc.parallel acc.serial acc.loop', dropRecipeNames),
  rewrite(22, 'acc.private acc.firstprivate acc.reduction', nameRecipe),
  rewrite(22, 'acc.reduction.recipe', (site) => {
    const [, combiner, destroy] = site.op.regions;
    if (!site.isGeneric || !combiner || destroy) return undefined;
    return site.replace({ start: combiner.end, end: combiner.end }, ', {}');
  }),
];

/** The kinds of clause that an op can have, with their operands and the recipes of those. */
const clausesWithRecipes = (op: Operation) =>
  KINDS.flatMap((kind) => {
    const group = op.name.startsWith('acc.') && op.definition?.operands.find(({ name }) => kind.group.test(name));
    if (!group) return [];
    const list = op.attributes.find(({ name }) => kind.list.test(name));
    const recipes = (elementsOf(list?.value) ?? []).map(printAttribute);
    return [{ ...kind, group: group.name, list: list?.name, uses: op.operandGroup(group.name), recipes }];
  });

interface Recipes {
  readonly edits: Edit[];
  readonly clauses: Record<string, string>;
  readonly entries: EntryChanges;
}

/** Writes a recipe before the function for each private memref. */
export function makeRecipes(site: OpSite): Recipes | Left {
  const made: Recipes = { edits: [], clauses: {}, entries: {} };
  let top = site.op;
  while (top.parent && !/\.module$/.test(top.parent.name)) top = top.parent;
  for (const { keyword, listName, uses } of clausesWithRecipes(site.op)) {
    if (uses.some(({ type }) => type.kind !== 'memref' || type.layout || !hasStaticShape(type)))
      return left(`a ${keyword} value now needs a recipe, which is written only for a memref of static shape`);
    if (uses.some((use) => site.definingOp(use)?.name === `acc.${keyword}`)) continue;
    const items = uses.map((use) => {
      const symbol = `@${site.fresh(`${keyword}_recipe_of_${use.name}`).slice(1)}`;
      const type = site.typeText(use.type);
      made.edits.push(site.at(top).before(...recipeLines(site, keyword, symbol, type)));
      return { symbol, text: `${symbol} -> ${site.name(use)} : ${type}` };
    });
    made.clauses[keyword] = uses.length > 0 ? `${keyword}(${items.map(({ text }) => text).join(', ')})` : '';
    if (uses.length > 0) made.entries[listName] = `${listName} = [${items.map(({ symbol }) => symbol).join(', ')}]`;
  }
  return made;
}

function recipeLines(site: OpSite, keyword: string, symbol: string, type: string): string[] {
  const [original, copy] = [site.fresh('original'), site.fresh('copy')];
  const copying = [
    '} copy {',
    `^bb0(${original}: ${type}, ${copy}: ${type}):`,
    `  memref.copy ${original}, ${copy} : ${type} to ${type}`,
    '  acc.terminator',
  ];
  return [
    `acc.${keyword}.recipe ${symbol} : ${type} init {`,
    `^bb0(${original}: ${type}):`,
    `  ${copy} = memref.alloca() : ${type}`,
    `  acc.yield ${copy} : ${type}`,
    ...(keyword === 'firstprivate' ? copying : []),
    '}',
  ];
}

function nameRecipe(site: OpSite): Outcome {
  const named = [...(site.op.results[0]?.uses() ?? [])].flatMap((use) =>
    clausesWithRecipes(use.owner).flatMap(({ keyword, uses, recipes }) =>
      site.op.name === `acc.${keyword}` ? (recipes[uses.indexOf(use)] ?? []) : [],
    ),
  );
  if (named.length === 0) return undefined;
  if (new Set(named).size > 1) return left('it is used with several recipes, and can now name only one');
  if (site.isGeneric) return site.addAttributes(`recipe = ${named[0]}`);
  const arrow = outerTokens(site).find((index) => site.tokens[index].text === '->');
  return arrow === undefined ? undefined : site.replace(site.tokens[arrow], `recipe(${named[0]}) ->`);
}

/** For the operand of a clause: the copy that a construct around it has made of that value. */
const outerCopies = new WeakMap<Use, string>();

function dropRecipeNames(site: OpSite): Outcome {
  const groups = groupsOf(site);
  const [clauses, entries, edits]: [Record<string, string>, EntryChanges, Edit[]] = [{}, {}, []];
  for (const { keyword, group, list, uses, recipes } of clausesWithRecipes(site.op)) {
    if (!list) continue;
    const needsCopy = (use: Use): boolean => site.definingOp(use)?.name !== `acc.${keyword}` || outerCopies.has(use);
    const isPointer = ({ type }: Use): boolean =>
      type.kind === 'memref' || isDialectType(type, 'llvm.ptr') || (isOfDialect(type) && type.name.startsWith('fir.'));
    if (uses.some((use) => needsCopy(use) && !isPointer(use)))
      return left(`a ${keyword} operand must now be a variable in memory`);
    groups[group] = groups[group].map(({ name, type }, index): Operand => {
      const use = uses[index];
      if (!needsCopy(use)) return { name, type };
      const copy = site.fresh(`${name}_${keyword}`);
      const variable = `varPtr(${outerCopies.get(use) ?? name} : ${type})`;
      edits.push(site.before(`${copy} = acc.${keyword} ${variable} recipe(${recipes[index]}) -> ${type}`));
      edits.push(...useCopy(site, use, copy));
      return { name: copy, type };
    });
    clauses[keyword] = `${keyword}(${listed(groups[group])})`;
    entries[list] = '';
  }
  if (Object.keys(entries).length === 0) return undefined;
  const header = site.isGeneric ? regroup(site, 22, groups, entries) : changeClauses(site, clauses);
  return 'left' in header ? header : [...edits, ...header];
}

/** Inside the construct the value meant its private copy, up to a nested construct that makes its own. */
function useCopy(site: OpSite, { value }: Use, copy: string): Edit[] {
  const copiedBy = (op: Operation): Use | undefined =>
    clausesWithRecipes(op)
      .flatMap(({ uses }) => uses)
      .find((use) => use.value === value);
  return [...(value?.uses() ?? [])].flatMap((use) => {
    let around = use.owner.parent;
    while (around && !copiedBy(around)) around = around.parent;
    if (around !== site.op) return [];
    if (copiedBy(use.owner) !== use) {
      const end = use.focusStart + site.name(use).length;
      return site.replace({ start: use.focusStart, end }, copy);
    }
    outerCopies.set(use, copy);
    return [];
  });
}
