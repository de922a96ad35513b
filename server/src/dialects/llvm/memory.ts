/** `llvm.alloca` and `llvm.getelementptr`, and the promise that a result is dereferenceable. */
import { heldType, integersOf } from '../../ir/attribute-queries';
import { type Attribute, denseArrayAttribute, elementsAttribute, typeAttribute, UNIT } from '../../ir/attributes';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { isOpaque } from '../../ir/type-queries';
import { I32, type Type, tensorType } from '../../ir/types';
import { isInLlvmClass } from '../../ods/llvm-types';
import type { Verifier } from '../../semantics/verifier';
import type { Directive } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseKnownType } from '../common/kinds';
import { arrayBody, isPointer, isStruct, structBody, targetTypeName } from './type-queries';

/** Stands in `rawConstantIndices` for an index that is an operand. */
const DYNAMIC_INDEX = -(2 ** 31);

export function registerMemory(dialect: DialectBuilder): void {
  dialect.releases(0, 15).directive(
    'GEPIndices',
    indicesDirective((indices) =>
      elementsAttribute('dense', tensorType([indices.length], I32), `[${indices.join(', ')}]`, indices),
    ),
  );
  dialect.releases(16).directive(
    'GEPIndices',
    indicesDirective((indices) => denseArrayAttribute(I32, indices)),
  );
  dialect.op('llvm.alloca', { parse: parseAlloca });
  dialect.releases(19).op('llvm.alloca', { verify: verifyAlloca });
  dialect.releases(19).op('llvm.getelementptr', { verify: verifyElementPointer });
  dialect.trait('DereferenceableOpInterface', verifyDereferenceable);
}

/** `inalloca %count x type {attributes} : (i32) -> !llvm.ptr` */
function parseAlloca(parser: OpParser): void {
  if (parser.acceptKeyword('inalloca')) parser.addAttribute('inalloca', UNIT);
  const count = parser.operand();
  parser.expectKeyword('x');
  parser.addAttribute('elem_type', typeAttribute(parser.type()));
  parser.optionalAttributes();
  parser.expect(':');
  const at = parser.start;
  const type = parseKnownType(parser);
  const alignment = parser.addedAttribute('alignment');
  if (alignment && alignment.kind !== 'integer-attr' && alignment.kind !== 'opaque-attr') {
    parser.failCustom('expected integer alignment', { at: parser.nameStart, code: 'invalid-attribute' });
  }
  // A zero of any width means no alignment.
  if (alignment?.kind === 'integer-attr' && alignment.value === 0n) {
    const { attributes } = parser.draft;
    attributes.splice(
      attributes.findIndex(({ name }) => name === 'alignment'),
      1,
    );
  }
  if (type.kind !== 'function' || type.inputs.length !== 1 || type.results.length !== 1) {
    parser.failCustom('expected trailing function type with one argument and one result', {
      at,
      hint: 'For example: (i32) -> !llvm.ptr.',
    });
  }
  parser.addOperand(count, type.inputs[0]);
  parser.addResults(type.results);
}

function verifyAlloca(verifier: Verifier): void {
  const type = heldType(verifier.op.attribute('elem_type')) ?? notUnderstood();
  if (targetTypeName(type) !== undefined && isInLlvmClass(type, 'loadable') === false) {
    verifier.fail('this target extension type cannot be used in alloca', { code: 'type-constraint' });
  }
}

const indicesDirective =
  (store: (indices: readonly number[]) => Attribute): Directive =>
  (parser, dynamic, constants) => {
    const indices = parser.commaSeparated(() => {
      const constant = parser.optionalInteger(32);
      if (constant === undefined) dynamic.operands.push(parser.operand());
      return (constant ?? DYNAMIC_INDEX) | 0;
    });
    constants.attribute = store(indices);
  };

function verifyElementPointer(verifier: Verifier): void {
  const { op } = verifier;
  const indices = integersOf(op.attribute('rawConstantIndices')) ?? notUnderstood();
  if (indices.filter((index) => index === DYNAMIC_INDEX).length !== op.operandGroup('dynamicIndices').length) {
    verifier.fail("expected as many dynamic indices as specified in 'rawConstantIndices'");
  }
  if (op.enumKeyword('noWrapFlags') === 'inbounds_flag') verifier.fail("'inbounds_flag' cannot be used directly.");
  let type = heldType(op.attribute('elem_type')) ?? notUnderstood();
  // The first index steps over whole elements.
  for (let position = 1; position < indices.length; position++) {
    type = indexInto(verifier, type, indices[position], position);
  }
}

function indexInto(verifier: Verifier, type: Type, index: number, position: number): Type {
  if (isOpaque(type)) notUnderstood();
  if (type.kind === 'vector') return type.element;
  if (!isStruct(type)) {
    return (
      arrayBody(type)?.elementType ?? verifier.fail(`type ${quoteType(type)} cannot be indexed (index #${position})`)
    );
  }
  if (index === DYNAMIC_INDEX) verifier.fail(`expected index ${position} indexing a struct to be constant`);
  const members = structBody(type) ?? notUnderstood();
  return (
    members[index] ??
    verifier.fail(`index ${position} indexing a struct is out of bounds`, {
      hint: `${quoteType(type)} has ${members.length} members.`,
    })
  );
}

function verifyDereferenceable(verifier: Verifier): void {
  const { op } = verifier;
  if (op.attribute('dereferenceable') && op.results.some(({ type }) => !isPointer(type) && !isOpaque(type))) {
    verifier.fail('expected op to return a single LLVM pointer type', { code: 'type-constraint' });
  }
}
