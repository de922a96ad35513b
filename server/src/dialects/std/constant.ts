/** `std.constant`. It holds any value until `arith.constant` exists, and then only a function or `unit`. */
import { typeOfAttribute } from '../../ir/attribute-queries';
import type { Attribute } from '../../ir/attributes';
import { printAttribute, quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, isOpaque, isShaped } from '../../ir/type-queries';
import { NONE, type Type } from '../../ir/types';
import type { ReportOptions, Verifier, Verify } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder, OpHooks } from '../builder';
import { verifyReferenceInModule } from '../func/calls';

type VerifyValue = (verifier: Verifier, value: Attribute, type: Type) => void;

const INVALID: ReportOptions = { code: 'invalid-attribute' };

export function registerConstant(dialect: DialectBuilder): void {
  dialect.releases(13, 13).op('std.constant', constant(['symbol-ref', 'array'], verifyAnyValue));
  dialect.releases(14).op('std.constant', {
    ...constant(['symbol-ref'], verifyFunctionOrUnit),
    hasMoved: (op) => ['integer-attr', 'float-attr', 'elements'].includes(op.attribute('value')?.kind ?? ''),
  });
}

/** `untyped` lists the kinds of value after which the result's type is written. */
function constant(untyped: readonly Attribute['kind'][], verifyValue: VerifyValue): OpHooks {
  const parse = (parser: OpParser): void => {
    parser.optionalAttributes();
    const value = parser.attribute();
    parser.addAttribute('value', value);
    parser.addResults([untyped.includes(value.kind) ? parser.colonType() : typeOf(value)]);
  };
  const verify: Verify = (verifier) => {
    const value = verifier.op.attribute('value') ?? notUnderstood();
    const { type } = verifier.op.results[0];
    if (typeOf(value) !== NONE && differ(typeOf(value), type)) {
      verifier.fail(
        `requires attribute's type (${quoteType(typeOf(value))}) to match op's return type (${quoteType(type)})`,
        INVALID,
      );
    }
    if (!isOpaque(type)) verifyValue(verifier, value, type);
  };
  return { parse, verify };
}

const typeOf = (value: Attribute): Type => typeOfAttribute(value) ?? NONE;

function verifyAnyValue(verifier: Verifier, value: Attribute, type: Type): void {
  const require = (holds: boolean, what: string): void => {
    if (!holds) verifier.fail(`requires 'value' to be ${what}`, INVALID);
  };
  if (value.kind === 'integer-attr') {
    if (type.kind === 'integer' && type.signedness !== 'signless') {
      verifier.fail('requires integer result types to be signless', { code: 'type-constraint' });
    }
  } else if (type.kind === 'complex') {
    const parts = value.kind === 'array' ? value.elements.map(typeOf) : [];
    require(parts.length === 2, 'a complex constant, represented as array of two values');
    if (!parts.some((part) => differ(part, type.element))) return;
    verifier.fail(
      `requires attribute's element types (${parts.map(quoteType).join(', ')}) to match the element type of the ` +
        `op's return type (${quoteType(type.element)})`,
      INVALID,
    );
  } else if (type.kind === 'float') require(value.kind === 'float-attr', 'a floating point constant');
  else if (isShaped(type)) require(value.kind === 'elements' || value.kind === 'opaque-attr', 'a shaped constant');
  else verifyFunctionOrUnit(verifier, value, type);
}

function verifyFunctionOrUnit(verifier: Verifier, value: Attribute, type: Type): void {
  if (type.kind === 'function') {
    if (value.kind !== 'symbol-ref' || value.path.length > 1) {
      verifier.fail("requires 'value' to be a function reference", INVALID);
    }
    verifyReferenceInModule(verifier, 'builtin.func');
  } else if (type !== NONE || value.kind !== 'unit') {
    verifier.fail(`unsupported 'value' attribute: ${printAttribute(value)}`, {
      ...INVALID,
      hint: ['integer-attr', 'float-attr', 'elements'].includes(value.kind) ? 'Use arith.constant.' : undefined,
    });
  }
}
