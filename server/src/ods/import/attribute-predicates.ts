/** Translates conditions on an attribute. */

import type { AttributePredicate } from '../schema';
import { combine, type Rule, rangeOf, translateCondition, unknown } from './logic';
import { withoutNamespace } from './record-names';
import type { Scope } from './translation-scope';
import { translateTypeChain } from './type-predicates';

/** `condition` is in normal form, with `$_self` as the attribute. */
export function translateAttributeCondition(condition: string, scope: Scope): AttributePredicate {
  return translateCondition(condition, RULES, scope);
}

export function translateAttributeClass(className: string, scope: Scope): AttributePredicate {
  return scope.classes.attribute(className, scope.namespace) ?? unknown(className, scope);
}

const RULES: readonly Rule<AttributePredicate>[] = [
  [
    /^\$_self\.isa<([\w:,]+)>\(\)$/,
    ([classNames], scope) =>
      combine(
        'or',
        classNames.split(',').map((name) => translateAttributeClass(name, scope)),
      ),
  ],
  [
    /^\$_self\.(?:hasTrait|hasPromiseOrImplementsInterface)<([\w:]+)>\(\)$/,
    ([name]) => ({ kind: 'interface', name: withoutNamespace(name) }),
  ],
  [/^\$_self\.getInt\(\)(==|[<>]=?)(-?\d+)$/, ([operator, bound]) => ({ kind: 'value', ...rangeOf(operator, bound) })],
  [/^\$_self\.getValue\(\)\.isNegative\(\)$/, () => ({ kind: 'value', max: -1 })],
  [/^\$_self\.getValue\(\)\.isStrictlyPositive\(\)$/, () => ({ kind: 'value', min: 1 })],
  [/^\$_self\.getValue\(\)\.isPowerOf2\(\)$/, () => ({ kind: 'powerOfTwo' })],
  [
    /^\$_self\.getValue\(\)\.getZExtValue\(\)&\(~\(?(\d+)u?\)?\)$/,
    ([mask]) => ({ kind: 'not', predicate: { kind: 'bits', mask: Number(mask) } }),
  ],
  [
    /^is_contained\(\{([-\d,]+)\},\$_self\.getInt\(\)\)$/,
    ([values]) => ({ kind: 'oneOf', values: values.split(',').map(Number) }),
  ],
  [/^\$_self\.getValue\(\)=="([^"\\]*)"$/, ([value]) => ({ kind: 'oneOf', values: [value] })],
  [/^\$_self\.size\(\)(==|[<>]=?)(\d+)$/, ([operator, bound]) => ({ kind: 'count', ...rangeOf(operator, bound) })],
  [
    /^all_of\(\$_self,\[&?\]\(Attribute [\w$]+\)\{return ?(.*);\}\)$/,
    ([body], scope) => ({
      kind: 'each',
      predicate: translateAttributeCondition(body.replace(/\battr\b/g, '$_self'), scope),
    }),
  ],
  [
    /^\$_self\.getType\(\)(\..*)$/,
    ([chain], scope) => ({ kind: 'typeOf', predicate: translateTypeChain(chain, scope) }),
  ],
  [
    /^\$_self\.getValue\(\)(\..*)$/,
    ([chain], scope) => {
      const predicate = translateTypeChain(chain, scope);
      return predicate.kind === 'any' || predicate.kind === 'unknown'
        ? { kind: predicate.kind }
        : { kind: 'typeValue', predicate };
    },
  ],
];
