/** The `llvm.*` attributes on the arguments and results of a function of any dialect. */
import { elementsOf, findAttribute } from '../../ir/attribute-queries';
import type { Attribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { isInteger, isOpaque } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { isIncompatible, isPointer } from './type-queries';

const VALUES = { unit: 'a unit', 'type-attr': 'a type', 'integer-attr': 'an integer' } as const;
const CARRIERS = { pointer: isPointer, integer: isInteger } as const;

interface Rule {
  readonly value?: keyof typeof VALUES;
  /** What the argument or result must be. */
  readonly carrier?: keyof typeof CARRIERS;
  /** The attributes that may stand on arguments and results, and those that only arguments may have. */
  readonly anywhere?: readonly string[];
  readonly argumentsOnly?: readonly string[];
}

const RULES: readonly Rule[] = [
  {
    value: 'unit',
    carrier: 'pointer',
    anywhere: ['noalias', 'nonnull'],
    argumentsOnly: ['readonly', 'readnone', 'writeonly', 'nest', 'nocapture', 'nofree'],
  },
  {
    value: 'type-attr',
    carrier: 'pointer',
    anywhere: ['elementtype'],
    argumentsOnly: ['sret', 'byval', 'byref', 'inalloca', 'preallocated'],
  },
  { value: 'integer-attr', carrier: 'pointer', anywhere: ['align', 'dereferenceable', 'dereferenceable_or_null'] },
  { value: 'unit', carrier: 'integer', anywhere: ['signext', 'zeroext'] },
  { value: 'unit', anywhere: ['noundef', 'inreg'], argumentsOnly: ['returned'] },
  { value: 'integer-attr', argumentsOnly: ['alignstack'] },
  { argumentsOnly: ['allocalign', 'allocptr'] },
];

export function registerParameterAttributes(dialect: DialectBuilder): void {
  for (const rule of RULES) {
    const { anywhere = [], argumentsOnly = [] } = rule;
    for (const mnemonic of [...anywhere, ...argumentsOnly]) {
      const name = `llvm.${mnemonic}`;
      dialect.signatureAttribute(name, (verifier, value, type) => {
        if (argumentsOnly.includes(mnemonic) && isOnResult(verifier.op, name)) {
          verifier.failPlain(`"${name}" is not a valid result attribute`, { code: 'invalid-attribute' });
        }
        verifyRule(verifier, rule, name, value, type);
      });
    }
  }
}

const isOnResult = (op: Operation, name: string): boolean =>
  (elementsOf(op.attribute('res_attrs')) ?? []).some(
    (dictionary) => dictionary.kind === 'dictionary' && findAttribute(dictionary.entries, name),
  );

function verifyRule(verifier: Verifier, rule: Rule, name: string, value: Attribute, type: Type): void {
  if (rule.value && value.kind !== rule.value && value.kind !== 'opaque-attr') {
    verifier.failPlain(`"${name}" should be ${VALUES[rule.value]} attribute`, { code: 'invalid-attribute' });
  }
  // A type that is yet to be lowered, such as a memref, may become anything.
  if (!rule.carrier || isOpaque(type) || isIncompatible(type) || CARRIERS[rule.carrier](type)) return;
  verifier.failPlain(`"${name}" attribute attached to non-${rule.carrier} LLVM type`, {
    code: 'invalid-attribute',
    hint: `It is on ${quoteType(type)}.`,
  });
}
