/** The shape of symbols, symbol tables and functions. */
import { elementsOf, heldType, stringOf } from '../../ir/attribute-queries';
import { printAttribute, quoteType } from '../../ir/print';
import { differ } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import { llvmSignature } from '../../ods/llvm-types';
import type { OpSpec } from '../../ods/schema';
import type { Rules } from '../rules';
import type { ReportOptions, Verifier, Verify } from '../verifier';

/** The functions whose entry block is just their signature, and which are declarations when they have no body. */
const PLAIN_FUNCTIONS: readonly string[] = ['func.func', 'async.func', 'builtin.func'];
const VISIBILITIES: readonly string[] = ['public', 'private', 'nested'];
const INVALID: ReportOptions = { code: 'invalid-attribute' };

export function compileSymbolTrait(trait: string, spec: OpSpec, rules: Rules): Verify | undefined {
  switch (trait) {
    case 'SymbolOpInterface':
      return compileSymbol(spec, rules);
    case 'SymbolTable':
      return verifySymbolTable;
    case 'FunctionLike':
    case 'FunctionOpInterface':
      return (verifier) => verifyFunction(verifier, rules);
    default:
      return undefined;
  }
}

function compileSymbol(spec: OpSpec, { conventions }: Rules): Verify {
  const isOptional = spec.attributes.some(({ name, optional }) => name === 'sym_name' && optional);
  const mayBeDeclaration = PLAIN_FUNCTIONS.includes(spec.name);
  return (verifier) => {
    const { op } = verifier;
    if (op.symbolName === undefined) {
      if (isOptional) return;
      verifier.fail("requires string attribute 'sym_name'", INVALID);
    }
    const isPublic = visibilityOf(verifier) === 'public';
    // Written braces with nothing inside are a syntax error, not a declaration.
    const isDeclaration =
      mayBeDeclaration && (op.form === 'custom' ? op.regions[0].length : op.regions[0].blockCount) === 0;
    if (isPublic && isDeclaration) {
      verifier.fail('symbol declaration cannot have public visibility', {
        hint: "Write 'private' before the name of a function that has no body.",
      });
    }
    if (conventions.symbolsNeedTableParent && op.parent?.definition?.isSymbolTable === false) {
      verifier.fail("symbol's parent must have the SymbolTable trait", {
        code: 'misplaced-op',
        hint: `It is inside '${op.parent.name}', which is not a module.`,
      });
    }
  };
}

function visibilityOf(verifier: Verifier): string {
  const attribute = verifier.op.attribute('sym_visibility');
  if (attribute === undefined) return 'public';
  const visibility = stringOf(attribute);
  if (visibility !== undefined && VISIBILITIES.includes(visibility)) return visibility;
  const demand =
    visibility === undefined
      ? "requires visibility attribute 'sym_visibility' to be a string attribute"
      : 'visibility expected to be one of ["public", "private", "nested"]';
  verifier.fail(`${demand}, but got ${printAttribute(attribute)}`, INVALID);
}

function verifySymbolTable(verifier: Verifier): void {
  const { regions } = verifier.op;
  if (regions.length === 1 && regions[0].blockCount === 1) return;
  verifier.fail(`Operations with a 'SymbolTable' must have exactly one ${regions.length === 1 ? 'block' : 'region'}`);
}

function verifyFunction(verifier: Verifier, rules: Rules): void {
  const { op } = verifier;
  const held = heldType(op.attribute('function_type') ?? op.attribute('type'));
  const type = held?.kind === 'function' ? held : held && llvmSignature(held);
  if (!type) return;
  verifySignatureAttributes(verifier, rules, 'argument', type.inputs);
  verifySignatureAttributes(verifier, rules, 'result', type.results);
  if (PLAIN_FUNCTIONS.includes(op.name) || op.name === 'llvm.func') verifyEntryBlock(verifier, type.inputs);
}

function verifySignatureAttributes(
  verifier: Verifier,
  rules: Rules,
  role: 'argument' | 'result',
  types: readonly Type[],
): void {
  const dictionaries = elementsOf(verifier.op.attribute(role === 'argument' ? 'arg_attrs' : 'res_attrs'));
  if (dictionaries === undefined) return;
  if (dictionaries.length !== types.length) {
    verifier.fail(
      `expects ${role} attribute array to have the same number of elements as the number of function ${role}s, ` +
        `got ${dictionaries.length}, but expected ${types.length}`,
      INVALID,
    );
  }
  dictionaries.forEach((dictionary, index) => {
    if (dictionary.kind !== 'dictionary') {
      verifier.fail(
        `expects ${role} attribute dictionary to be a DictionaryAttr, but got \`${printAttribute(dictionary)}\``,
        INVALID,
      );
    }
    for (const { name, value } of dictionary.entries) {
      if (!name.includes('.')) {
        const hint = `'${name}' on ${role} #${index} has no dialect prefix.`;
        verifier.fail(`${role}s may only have dialect attributes`, { ...INVALID, hint });
      }
      rules.signatureAttribute(name)?.(verifier, value, types[index]);
    }
  });
}

function verifyEntryBlock(verifier: Verifier, inputs: readonly Type[]): void {
  const block = verifier.op.regions[0].entryBlock;
  if (block === undefined || block.syntaxError) return;
  if (block.arguments.length !== inputs.length) {
    verifier.fail(`entry block must have ${inputs.length} arguments to match function signature`, {
      code: 'signature-mismatch',
      hint: `It has ${block.arguments.length}.`,
    });
  }
  block.arguments.forEach((argument, index) => {
    if (!differ(argument.type, inputs[index])) return;
    verifier.fail(
      `type of entry block argument #${index}(${quoteType(argument.type)}) must match the type of the corresponding ` +
        `argument in function signature(${quoteType(inputs[index])})`,
      { code: 'signature-mismatch', notes: [{ at: argument, message: 'the argument is declared here' }] },
    );
  });
}
