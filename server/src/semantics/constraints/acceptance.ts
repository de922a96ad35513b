/** Remembers which types and attributes a predicate accepts, since a file uses the same few over and over. */
import type { Attribute } from '../../ir/attributes';
import type { Type } from '../../ir/types';
import { evaluateAttribute } from '../../ods/evaluate-attribute';
import { evaluateType } from '../../ods/evaluate-type';
import type { AttributePredicate, TypePredicate } from '../../ods/schema';
import type { Verdict } from '../../ods/three-valued';

export class Acceptance<Predicate, Subject extends object> {
  private last: Subject | undefined = undefined;
  private readonly accepted = new WeakSet<Subject>();
  private readonly remembers: boolean;

  constructor(
    private readonly predicate: Predicate & { readonly kind: string },
    private readonly evaluate: (predicate: Predicate, subject: Subject) => Verdict,
  ) {
    this.remembers = predicate.kind !== 'any' && predicate.kind !== 'builtinAttribute';
  }

  /** False only where the predicate certainly fails. */
  accepts(subject: Subject): boolean {
    if (subject === this.last) return true;
    // Testing only the kind is cheaper than a cache, which would hold every constant of the file.
    if (!this.remembers) return this.evaluate(this.predicate, subject) !== false;
    if (!this.accepted.has(subject)) {
      if (this.evaluate(this.predicate, subject) === false) return false;
      this.accepted.add(subject);
    }
    this.last = subject;
    return true;
  }
}

export const typeAcceptance = (predicate: TypePredicate): Acceptance<TypePredicate, Type> =>
  new Acceptance(predicate, evaluateType);

export const attributeAcceptance = (predicate: AttributePredicate): Acceptance<AttributePredicate, Attribute> =>
  new Acceptance(predicate, evaluateAttribute);
