/** The `private`, `firstprivate` and `reduction` clauses. Each variable's recipe is named beside it, or by its own op. */
import { elementsOf, heldType, symbolPathOf } from '../../ir/attribute-queries';
import { type Attribute, arrayAttribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { printAttribute, quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ } from '../../ir/type-queries';
import type { Use } from '../../ir/value';
import type { Verifier } from '../../semantics/verifier';
import type { Slot } from '../../syntax/directive';
import { failAttributeKind } from '../../syntax/format/stripped';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseTypedOperand } from './clause-syntax';
import type { Edition } from './editions';
import { wrongSource } from './operand-sources';

/** Operands and recipe lists go by the names that any release gives them. Messages call the list `noun`. */
const CLAUSES = [
  {
    keyword: 'private',
    noun: 'privatizations',
    operands: ['privateOperands', 'gangPrivateOperands'],
    recipes: ['privatizationRecipes', 'privatizations'],
  },
  {
    keyword: 'firstprivate',
    noun: 'firstprivatizations',
    operands: ['firstprivateOperands'],
    recipes: ['firstprivatizationRecipes', 'firstprivatizations'],
  },
  { keyword: 'reduction', noun: 'reductions', operands: ['reductionOperands'], recipes: ['reductionRecipes'] },
] as const;

type Clause = (typeof CLAUSES)[number];

export function registerPrivatizationSyntax(dialect: DialectBuilder): void {
  dialect.directive('SymOperandList', parseRecipeOperands);
  dialect.directive('RecipeSym', (parser, recipe) => {
    recipe.attribute = parseRecipeName(parser);
  });
}

export function verifyPrivatizedOperands(verifier: Verifier, edition: Edition): void {
  const { op } = verifier;
  for (const clause of CLAUSES) {
    const operands = declaredName(op, clause.operands);
    if (!operands || (clause.keyword === 'firstprivate' && !edition.checksFirstprivate)) continue;
    const uses = op.operandGroup(operands);
    const recipes = declaredName(op, clause.recipes);
    if (recipes) verifyListedRecipes(verifier, clause, uses, elementsOf(op.attribute(recipes)), edition);
    else verifySources(verifier, clause, uses);
  }
}

/** The recipe that `reference` must name, for the clause `keyword`. */
export function resolveRecipe(verifier: Verifier, reference: Attribute, keyword: string): Operation {
  const recipeName = `acc.${keyword}.recipe`;
  const recipe = verifier.lookUpSymbol(symbolPathOf(reference) ?? notUnderstood());
  if (recipe?.name === recipeName) return recipe;
  verifier.fail(`expected symbol reference ${printAttribute(reference)} to point to a ${keyword} declaration`, {
    code: 'undefined-symbol',
    hint: `It names ${recipe ? `an op of kind ${recipe.name}` : 'nothing'}, not an ${recipeName}.`,
    notes: recipe && [{ at: recipe, message: 'the symbol is defined here' }],
  });
}

/** `@recipe -> %a : type, ...`. */
function parseRecipeOperands(parser: OpParser, operands: Slot, types: Slot, recipes: Slot): void {
  recipes.attribute = arrayAttribute(
    parser.commaSeparated(() => {
      const recipe = parseRecipeName(parser);
      parser.expect('->');
      parseTypedOperand(parser, operands, types);
      return recipe;
    }),
  );
}

function parseRecipeName(parser: OpParser): Attribute {
  const at = parser.start;
  const name = parser.attribute();
  if (name.kind !== 'symbol-ref') failAttributeKind(parser, at, 'the @name of a recipe');
  return name;
}

function verifyListedRecipes(
  verifier: Verifier,
  { keyword, noun }: Clause,
  uses: readonly Use[],
  references: readonly Attribute[] | undefined,
  { typedRecipes }: Edition,
): void {
  if (uses.length === 0) {
    if (references) verifier.fail(`unexpected ${noun} symbol reference`);
    return;
  }
  if (references?.length !== uses.length) {
    verifier.fail(`expected as many ${noun} symbol reference as ${keyword} operands`, {
      hint: `Operands: ${uses.length}; recipes: ${references?.length ?? 0}.`,
    });
  }
  const seen = new Set<string>();
  for (const [index, use] of uses.entries()) {
    verifyFirstMention(verifier, keyword, use, seen);
    const recipe = resolveRecipe(verifier, references[index], keyword);
    const type = heldType(recipe.attribute('type'));
    if (!typedRecipes || keyword !== 'private' || !type || !differ(type, use.type)) continue;
    verifier.fail(
      `expected ${keyword} (${quoteType(use.type)}) to be the same type as ${keyword} declaration (${quoteType(type)})`,
      { notes: [{ at: recipe, message: 'the recipe is defined here' }] },
    );
  }
}

/** Each operand comes from the op that has the clause's name. */
function verifySources(verifier: Verifier, { keyword }: Clause, uses: readonly Use[]): void {
  const seen = uses.length > 1 ? new Set<string>() : undefined;
  for (const use of uses) {
    const wrong = wrongSource(verifier, use, [`acc.${keyword}`]);
    if (wrong) {
      // mlir-opt crashes on a block argument, so there the op can go by its full name.
      const source = verifier.value(use).argumentOf ? `acc.${keyword}` : keyword;
      verifier.fail(`expected ${source} as defining op`, { ...wrong, since: 21 });
    }
    if (seen) verifyFirstMention(verifier, keyword, use, seen);
  }
}

function verifyFirstMention(verifier: Verifier, keyword: string, use: Use, seen: Set<string>): void {
  if (seen.size < seen.add(`${use.name}#${use.number}`).size) return;
  verifier.fail(`${keyword} operand appears more than once`, { notes: [{ at: use, message: 'repeated here' }] });
}

const declaredName = (op: Operation, names: readonly string[]): string | undefined =>
  names.find((name) => op.definition?.declares(name));
