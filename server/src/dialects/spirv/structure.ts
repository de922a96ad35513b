/** Modules, functions, graphs, entry points and specialization constants. */
import { elementsOf, heldType, integerOf, symbolPathOf, typeOfAttribute } from '../../ir/attribute-queries';
import { type Attribute, arrayAttribute, stringAttribute, typeAttribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { printAttribute, quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, isDialectType, isOpaque } from '../../ir/type-queries';
import { I32, type Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import { firstMismatch, functionTypeOf } from '../common/function-queries';
import { addSignature, parseOptionalBody, parseSignature } from '../common/function-syntax';
import {
  addEnum,
  type Family,
  parenthesised,
  parseEnumKeyword,
  parseEnumString,
  parseSymbolReference,
  requireResultType,
} from './rules';
import { compositeOf, match } from './type-queries';

export function registerStructure({ dialect, op, rule }: Family): void {
  dialect.lacks('spirv.module', 'it holds only spirv ops, and no entry point twice');
  dialect.lacks('spirv.func', 'a physical buffer pointer among its arguments has an aliasing decoration');
  op('module', { parse: parseModule });
  op('func', { parse: (parser) => parseFunction(parser, true) });
  op('ARM.Graph', { parse: (parser) => parseFunction(parser, false) });
  op('EntryPoint', {
    parse(parser) {
      addEnum(parser, 'ExecutionModel', parseEnumString(parser, 'ExecutionModel'));
      parseEntryPoint(parser);
    },
  });
  op('ARM.GraphEntryPoint', { parse: parseEntryPoint });
  op('ExecutionMode', { parse: parseExecutionMode });
  op('SpecConstant', { parse: parseSpecConstant });
  op('SpecConstantComposite', {
    parse: specCompositeParser('constituents', (parser) =>
      arrayAttribute(parser.commaSeparated(() => parseSymbolReference(parser))),
    ),
  });
  op('EXT.SpecConstantCompositeReplicate', { parse: specCompositeParser('constituent', parseSymbolReference) });

  rule('func EntryPoint ExecutionMode GlobalVariable SpecConstant SpecConstantComposite ARM.Graph', (verifier) => {
    if ((verifier.parent().definition ?? notUnderstood()).hasTrait('SymbolTable')) return;
    verifier.fail("failed to verify that op must appear in a module-like op's block");
  });
  rule('func', verifyFunction);
  rule('ARM.Graph', verifyGraph);
  rule('ARM.GraphConstant ARM.GraphOutputs', (verifier) => {
    if (verifier.enclosing(({ name }) => name === 'spirv.ARM.Graph')) return;
    verifier.fail("failed to verify that op must appear in a spirv.ARM.Graph op's block");
  });
  rule('ARM.GraphOutputs', verifyGraphOutputs);
  rule('EntryPoint', verifyEntryPoint);
  rule('SpecConstant', verifySpecConstant);
  rule('SpecConstantComposite EXT.SpecConstantCompositeReplicate', verifySpecComposite);
  rule('mlir.referenceof', verifyReference);
}

export function parseName(parser: OpParser): void {
  parser.addAttribute('sym_name', stringAttribute(parser.symbolName()));
}

export const resolve = (verifier: Verifier, reference: Attribute | undefined): Operation | undefined =>
  verifier.lookUpSymbol(symbolPathOf(reference) ?? notUnderstood());

export const declaredType = (op: Operation): Type => heldType(op.attribute('type')) ?? notUnderstood();

function parseModule(parser: OpParser): void {
  if (parser.is('@name')) parseName(parser);
  for (const name of ['AddressingModel', 'MemoryModel']) addEnum(parser, name, parseEnumKeyword(parser, name));
  if (parser.acceptKeyword('requires')) parser.addAttribute('vce_triple', parser.attribute());
  parser.optionalAttributesWithKeyword();
  parser.region().alwaysHasBlock = true;
}

function parseFunction(parser: OpParser, hasControl: boolean): void {
  parseName(parser);
  const signature = parseSignature(parser);
  addSignature(parser, signature);
  if (hasControl) addEnum(parser, 'FunctionControl', parseEnumString(parser, 'FunctionControl'));
  parser.optionalAttributesWithKeyword();
  parseOptionalBody(parser, signature);
}

function parseEntryPoint(parser: OpParser): void {
  parser.addAttribute('fn', parseSymbolReference(parser));
  const variables = parser.accept(',') ? parser.commaSeparated(() => parseSymbolReference(parser)) : [];
  parser.addAttribute('interface', arrayAttribute(variables));
}

function parseExecutionMode(parser: OpParser): void {
  parser.addAttribute('fn', parser.attribute());
  addEnum(parser, 'ExecutionMode', parseEnumString(parser, 'ExecutionMode'));
  const values = parser.accept(',') ? parser.commaSeparated(() => parser.attribute(I32)) : [];
  parser.addAttribute('values', arrayAttribute(values));
}

function parseSpecConstant(parser: OpParser): void {
  parseName(parser);
  if (parser.acceptKeyword('spec_id')) parenthesised(parser, () => parser.addAttribute('spec_id', parser.attribute()));
  parser.expect('=');
  parser.addAttribute('default_value', parser.attribute());
}

const specCompositeParser =
  (name: string, read: (parser: OpParser) => Attribute) =>
  (parser: OpParser): void => {
    parseName(parser);
    parenthesised(parser, () => parser.addAttribute(name, read(parser)));
    parser.addAttribute('type', typeAttribute(parser.colonType()));
  };

function verifyFunction(verifier: Verifier): void {
  const { op } = verifier;
  if (functionTypeOf(op).results.length > 1) verifier.fail('cannot have more than one result');
  verifyEntryBlock(verifier);
  if (op.parent?.name !== 'spirv.module' || op.regions[0].blockCount > 0) return;
  const linkage = op.attribute('linkage_attributes');
  if (linkage && printAttribute(linkage).includes('Import')) return;
  verifier.failPlain(
    "'spirv.module' cannot contain external functions without 'Import' linkage_attributes (LinkageAttributes)",
  );
}

function verifyEntryBlock(verifier: Verifier): void {
  const { inputs } = functionTypeOf(verifier.op);
  const given = verifier.op.regions[0].entryBlock?.arguments;
  if (!given) return;
  const code = 'signature-mismatch';
  if (given.length !== inputs.length) {
    verifier.fail(`entry block must have ${inputs.length} arguments to match function signature`, { code });
  }
  const index = firstMismatch(given, inputs);
  if (index < 0) return;
  verifier.fail(
    `type of entry block argument #${index}(${quoteType(given[index].type)}) must match the type of the ` +
      `corresponding argument in function signature(${quoteType(inputs[index])})`,
    { code },
  );
}

function verifyGraph(verifier: Verifier): void {
  const { inputs, results } = functionTypeOf(verifier.op);
  if (results.length === 0) verifier.fail('there should be at least one result');
  for (const [noun, types] of Object.entries({ argument: inputs, result: results })) {
    const index = types.findIndex((type) => !isOpaque(type) && !isDialectType(type, 'spirv.arm.tensor'));
    if (index >= 0)
      verifier.fail(`type of ${noun} #${index} must be a TensorArmType, but got ${quoteType(types[index])}`);
  }
}

function verifyGraphOutputs(verifier: Verifier): void {
  const { operands } = verifier.op;
  const { results } = functionTypeOf(verifier.parent());
  if (operands.length !== results.length) {
    verifier.fail(
      `is returning ${operands.length} value(s) but enclosing spirv.ARM.Graph requires ${results.length} result(s)`,
    );
  }
  const index = firstMismatch(operands, results);
  if (index < 0) return;
  verifier.failPlain(
    `type of return operand ${index} (${quoteType(operands[index].type)}) doesn't match graph result type ` +
      `(${quoteType(results[index])})`,
  );
}

function verifyEntryPoint(verifier: Verifier): void {
  const { op } = verifier;
  if (op.parent?.name !== 'spirv.module') return;
  const code = 'undefined-symbol';
  if (resolve(verifier, op.attribute('fn'))?.name !== 'spirv.func') {
    verifier.failPlain(`function '${symbolPathOf(op.attribute('fn'))?.[0]}' not found in 'spirv.module'`, { code });
  }
  for (const variable of elementsOf(op.attribute('interface')) ?? []) {
    if (resolve(verifier, variable)?.name === 'spirv.GlobalVariable') continue;
    verifier.failPlain(`expected spirv.GlobalVariable symbol reference instead of'${printAttribute(variable)}'`, {
      code,
    });
  }
}

function verifySpecConstant(verifier: Verifier): void {
  const { op } = verifier;
  if ((integerOf(op.attribute('spec_id')) ?? 0) < 0) verifier.fail('SpecId cannot be negative');
  const kind = op.attribute('default_value')?.kind;
  if (kind === 'integer-attr' || kind === 'float-attr' || kind === 'opaque-attr') return;
  verifier.fail('default value can only be a bool, integer, or float scalar');
}

const defaultType = (op: Operation): Type => typeOfAttribute(op.attribute('default_value')) ?? notUnderstood();

function verifySpecComposite(verifier: Verifier): void {
  const { op } = verifier;
  const type = declaredType(op);
  const { count, member } =
    compositeOf(type) ?? verifier.failPlain(`result type must be a composite type, but provided ${quoteType(type)}`);
  const listed = elementsOf(op.attribute('constituents'));
  if (listed && match('coopmatrix', type)) verifier.failPlain(`unsupported composite type  ${quoteType(type)}`);
  if (listed && count !== undefined && listed.length !== count) {
    verifier.failPlain(`has incorrect number of operands: expected ${count}, but provided ${listed.length}`);
  }
  (listed ?? [op.attribute('constituent')]).forEach((reference, index) => {
    const source = resolve(verifier, reference);
    if (!listed && !source) verifier.failPlain('splat spec constant reference defining constituent not found');
    if (source?.name !== 'spirv.SpecConstant') {
      if (listed) return;
      verifier.failPlain('constituent is not a spec constant');
    }
    if (!differ(defaultType(source), member(index))) return;
    const fault = listed ? 'has incorrect types of operands' : 'constituent has incorrect type';
    verifier.failPlain(
      `${fault}: expected ${quoteType(member(index))}, but provided ${quoteType(defaultType(source))}`,
    );
  });
}

function verifyReference(verifier: Verifier): void {
  const source = resolve(verifier, verifier.op.attribute('spec_const'));
  if (!source?.name.includes('SpecConstant')) {
    verifier.fail('expected spirv.SpecConstant or spirv.SpecConstantComposite symbol', { code: 'undefined-symbol' });
  }
  const expected = source.name === 'spirv.SpecConstant' ? defaultType(source) : declaredType(source);
  requireResultType(verifier, expected, "result type mismatch with the referenced specialization constant's type");
}
