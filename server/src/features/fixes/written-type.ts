/** Makes a value's type and the type that a user writes for it agree, by correcting the one that is wrong. */

import type { Analysis } from '../../document/analysis';
import { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { differ } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Value } from '../../ir/value';
import { typesWrittenIn } from '../reread';
import type { Change, Edit, FixFamily } from './fix';
import { replace } from './item-text';
import { ownErrorsOf, tryEdits } from './trial';

/** Each place where the type is written costs a trial. */
const MOST_PLACES = 32;

export const CORRECT_TYPE: FixFamily = {
  codes: ['use-type-mismatch'],
  changes({ analysis, item: op, problem }) {
    if (!(op instanceof Operation)) return [];
    const use = op.operands.find(
      (each) =>
        (each === problem?.at || each.value === problem?.at) && each.value && differ(each.type, each.value.type),
    );
    if (!use?.value) return [];
    const { value } = use;
    // The type that a faulty op gives its result may be its very fault, and must not spread.
    if (!value.argumentOf && ownErrorsOf(value.owner).length > 0) return correctResult(analysis, value, use.type);
    // Where operands share one written type, correcting it for one must not make it wrong for another.
    const agrees = ({ operands }: Operation): boolean =>
      operands.length === op.operands.length &&
      op.operands.every(
        (each, index) =>
          !each.value ||
          (each.value !== value && differ(each.type, each.value.type)) ||
          !differ(operands[index].type, each.value.type),
      );
    const edits = retype(analysis, op, [use.type, value.type], agrees);
    return edits ? [{ title: `Write the type of '${use.name}' as '${printType(value.type)}'`, edits }] : [];
  },
};

/** Where the type that the user expects mends the defining op. */
function correctResult(analysis: Analysis, { owner, name, type, index }: Value, expected: Type): Change[] {
  const isMended = (op: Operation): boolean => op.results[index]?.type === expected && ownErrorsOf(op).length === 0;
  const edits = owner instanceof Operation && retype(analysis, owner, [type, expected], isMended);
  return edits ? [{ title: `Define '${name}' as '${printType(expected)}'`, edits }] : [];
}

/** Changes one of the places where the op writes a type, or else all of them. */
function retype(
  analysis: Analysis,
  op: Operation,
  [from, to]: readonly [Type, Type],
  isRight: (edited: Operation) => boolean,
): Edit[] | undefined {
  const edits = [...typesWrittenIn(analysis, op)]
    .filter(({ type }) => type === from)
    .slice(0, MOST_PLACES)
    .map(({ range }) => replace(range, printType(to)));
  return [...edits.map((edit) => [edit]), edits].find((each) => {
    const edited = tryEdits(analysis, op, each);
    return edited instanceof Operation && edited.isParsed && isRight(edited);
  });
}
