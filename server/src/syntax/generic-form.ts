/** `"dialect.op"(operands)[successors] <{properties}> (regions) {attributes} : (types) -> types`. */
import type { NamedAttribute } from '../ir/attributes';
import { EMPTY } from '../ir/item';
import type { Operation } from '../ir/operation';
import { printAttribute } from '../ir/print';
import type { OpParser } from './op-parser';

/** The parser stands on the op's name. */
export function parseGenericForm(parser: OpParser, op: Operation): void {
  if (op.name === '') parser.fail('empty operation name is invalid');
  if (op.name.includes('\0')) parser.fail('null character not allowed in operation name');
  parser.advance();
  parser.expect('(', "expected '(' to start operand list");
  const uses = parser.operandList();
  parser.expect(')', "expected ')' to end operand list");
  if (parser.is('[')) parseSuccessors(parser, op);
  if (parser.language.conventions.hasProperties && parser.accept('<')) {
    addAttributes(parser, op, parseProperties(parser, op), true);
    parser.expect('>', "expected '>' to close properties");
  }
  if (parser.accept('(')) {
    do parser.region();
    while (parser.accept(','));
    parser.expect(')', "expected ')' to end region list");
  }
  if (parser.is('{')) addAttributes(parser, op, parser.dictionary(), false);
  parser.expect(':', "expected ':' followed by operation type");

  const at = parser.start;
  const type = parser.type();
  if (type.kind !== 'function') parser.fail('expected function type', { at });
  if (type.inputs.length !== uses.length) {
    parser.fail(`expected ${uses.length} operand type${uses.length === 1 ? ' ' : 's'} but had ${type.inputs.length}`, {
      at,
    });
  }
  parser.addOperands(uses, type.inputs, at);
  parser.addResults(type.results);
  rejectElementsSegments(parser, op);
}

/** MLIR leaves this to its verifier. Here it is syntax, since it tells which release a file is written for. */
function rejectElementsSegments(parser: OpParser, op: Operation): void {
  const name = op.definition?.operandSegmentsAttribute;
  const { hasElementsSegments, hasProperties } = parser.language.conventions;
  if (!name || hasElementsSegments || parser.addedAttribute(name)?.kind !== 'elements') return;
  const { attributes, operands } = parser.draft;
  // As a property, MLIR ignores this value and leaves every size at zero, so there is no syntax error to give.
  if (hasProperties && (operands.length === 0 || attributes.some((each) => each.name === name && each.isProperty)))
    return;
  const message = hasProperties
    ? `operand count (${operands.length}) does not match with the total size (0) specified in attribute '${name}'`
    : `requires dense i32 array attribute '${name}'`;
  parser.fail(`'${op.name}' op ${message}`, {
    at: op.focusStart,
    end: op.focusEnd,
    code: 'invalid-attribute',
    hint: `Write the sizes as '${name} = array<i32: ...>'.`,
  });
}

function parseSuccessors(parser: OpParser, op: Operation): void {
  if (op.definition && !op.definition.isTerminator) parser.fail('successors in non-terminator');
  parser.advance();
  if (parser.is(']')) parser.failExpected('expected list element');
  for (const successor of parser.listUntil(']', () => parser.successor())) parser.draft.successors.push(successor);
}

function parseProperties(parser: OpParser, op: Operation): readonly NamedAttribute[] {
  if (parser.is('{')) return parser.dictionary();
  const value = parser.attribute();
  if (value.kind === 'dictionary') return value.entries;
  if (!op.definition) return EMPTY;
  parser.fail(
    `invalid properties ${printAttribute(value)} for op ${op.name}: expected DictionaryAttr to set properties`,
    {
      at: op.focusStart,
      end: op.focusEnd,
      code: 'invalid-attribute',
    },
  );
}

/** MLIR still takes the old spelling of the segment sizes. */
function addAttributes(
  parser: OpParser,
  { definition }: Operation,
  entries: readonly NamedAttribute[],
  isProperty: boolean,
): void {
  for (const entry of entries) {
    let name: string | undefined;
    if (entry.name === 'operand_segment_sizes') name = definition?.operandSegmentsAttribute;
    else if (entry.name === 'result_segment_sizes') name = definition?.resultSegmentsAttribute;
    parser.draft.attributes.push({ name: name ?? entry.name, value: entry.value, isProperty });
  }
}
