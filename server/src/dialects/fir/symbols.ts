/** Globals, type information, and calls. */
import { integerOf } from '../../ir/attribute-queries';
import { stringAttribute, symbolRefAttribute, typeAttribute, UNIT } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { typesOf } from '../../ir/type-queries';
import { functionType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import { failAttributeKind, parseStrippedAttribute } from '../../syntax/format/stripped';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { addEntryAttributes, parseFunctionResults, parseSignatureEntry } from '../common/function-syntax';
import { parseAttributeOfKind, typed, typeNamed } from './rules';
import { isPolymorphic, isRecord } from './type-queries';

/** `external` is newer than LLVM 22. */
const LINKAGES = ['common', 'internal', 'linkonce', 'linkonce_odr', 'weak', 'external'];

export function registerSymbols(dialect: DialectBuilder): void {
  dialect.op('fir.call', { parse: parseCall });
  dialect.op('fir.dispatch', { verify: typed(verifyDispatch) });
  dialect.op('fir.global', { parse: parseGlobal });
  dialect.op('fir.type_info', { verify: verifyTypeInfo });
  dialect.op('fir.global_len', {
    parse(parser) {
      parseLeadingName(parser, 'lenparam');
      parser.addAttribute('intval', parseAttributeOfKind(parser, 'integer-attr'));
    },
  });
  dialect.op('fir.dt_entry', {
    parse(parser) {
      parseLeadingName(parser, 'method');
      parser.addAttribute('proc', parseAttributeOfKind(parser, 'symbol-ref'));
      if (parser.acceptKeyword('deferred')) parser.addAttribute('deferred', UNIT);
    },
  });
}

/** `name,` or `"name",` */
function parseLeadingName(parser: OpParser, attribute: string): void {
  const keyword = parser.optionalKeyword();
  parser.addAttribute(attribute, keyword ? stringAttribute(keyword) : parseAttributeOfKind(parser, 'string'));
  parser.expect(',');
}

/** `@callee(%arguments) proc_attrs<...> fastmath<...> : (types) -> types`, or with a value for the callee. */
function parseCall(parser: OpParser): void {
  const leading = parser.operandList();
  if (leading.length === 0) parser.addAttribute('callee', parseAttributeOfKind(parser, 'symbol-ref'));
  const passed = [...leading.slice(1), ...parser.operandList('(')];
  if (parser.acceptKeyword('proc_attrs'))
    parser.addAttribute('procedure_attrs', parseStrippedAttribute(parser, 'fir.proc_attrs'));
  if (parser.acceptKeyword('fastmath'))
    parser.addAttribute('fastmath', parseStrippedAttribute(parser, 'arith.fastmath'));
  parser.optionalAttributes();
  parser.expect(':');
  parser.expect('(');
  const inputs = parser.accept(')') ? [] : parser.commaSeparated(() => parseSignatureEntry(parser));
  if (inputs.length > 0) parser.expect(')');
  const results = parser.accept('->') ? parseFunctionResults(parser) : [];
  if (leading.length > 0) parser.addOperand(leading[0], functionType(typesOf(inputs), typesOf(results)));
  parser.addOperands(passed, typesOf(inputs), parser.nameStart);
  addEntryAttributes(parser, 'arg_attrs', inputs);
  addEntryAttributes(parser, 'res_attrs', results);
  parser.addResults(typesOf(results));
}

/** `linkage @name(value) {attributes} constant target : type { ... }` */
function parseGlobal(parser: OpParser): void {
  const linkage = parser.optionalKeyword(LINKAGES);
  if (linkage) parser.addAttribute('linkName', stringAttribute(linkage));
  else if (parser.is('identifier'))
    parser.failCustom('unknown linkage', { hint: `Expected one of ${LINKAGES.join(', ')}.` });
  if (!parser.is('@name')) {
    const at = parser.start;
    parser.attribute();
    failAttributeKind(parser, at);
  }
  const name = parser.symbolName();
  parser.addAttribute('sym_name', stringAttribute(name));
  parser.addAttribute('symref', symbolRefAttribute([name]));
  const hasValue = parser.accept('(');
  if (hasValue) {
    parser.addAttribute('initVal', parser.attribute());
    parser.expect(')');
  }
  parser.optionalAttributes();
  for (const flag of ['constant', 'target']) if (parser.acceptKeyword(flag)) parser.addAttribute(flag, UNIT);
  parser.addAttribute('type', typeAttribute(parser.colonType()));
  if (!hasValue && parser.is('{')) parser.region();
  else parser.draft.regions.push(parser.absentRegion());
}

function verifyDispatch(verifier: Verifier, op: Operation): void {
  const [position, passed] = [integerOf(op.attribute('pass_arg_pos')), op.operandGroup('args')];
  if (position === undefined || passed.length === 0) return;
  const object = passed[position] ?? verifier.fail('pass_arg_pos must be smaller than the number of operands');
  if (!isPolymorphic(object.type)) verifier.fail('pass_arg_pos must be a polymorphic operand');
}

function verifyTypeInfo(verifier: Verifier): void {
  const { op } = verifier;
  const table = op.regions[0].entryBlock;
  for (const entry of table ? verifier.opsOf(table) : []) {
    if (entry.name !== 'fir.dt_entry' && entry.name !== 'fir.end')
      verifier.fail('dispatch table must contain dt_entry', { at: entry });
  }
  for (const name of ['type', 'parent_type']) {
    if (op.attribute(name) && !isRecord(typeNamed(op, name))) verifier.fail(`${name} must be a fir.type`);
  }
}
