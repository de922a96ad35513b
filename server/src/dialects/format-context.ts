/** Lends formats the constraint checker, and a parser for the types that tables give as text. */
import type { Type } from '../ir/types';
import { type Acceptance, attributeAcceptance, typeAcceptance } from '../semantics/constraints/acceptance';
import type { FormatContext } from '../syntax/format/steps';
import type { Language } from '../syntax/language';
import { Parser } from '../syntax/parser';
import { TextBuffer } from '../text/text-buffer';

export function formatContext(language: Language): FormatContext {
  const types = new Map<string, Type>();
  return {
    typeFromText(text) {
      const type = types.get(text) ?? parseTypeText(text, language);
      types.set(text, type);
      return type;
    },
    rejectsType: (predicate) => rejects(typeAcceptance(predicate)),
    rejectsAttribute: (predicate) => rejects(attributeAcceptance(predicate)),
  };
}

function parseTypeText(text: string, language: Language): Type {
  const parser = new Parser(new TextBuffer(text), text.length, language, () => null);
  parser.jumpTo(0);
  return parser.type();
}

function rejects<Subject extends object>(
  acceptance: Pick<Acceptance<unknown, Subject>, 'accepts'>,
): (subject: Subject) => boolean {
  return (subject) => !acceptance.accepts(subject);
}
