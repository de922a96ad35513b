/** The rules that the compilation targets of all GPU vendors share. */
import { elementsOf } from '../../ir/attribute-queries';
import type { Attribute, DialectAttribute } from '../../ir/attributes';

export function verifyTargetOptions(target: DialectAttribute): string | undefined {
  const { O: level, triple, chip, link } = target.parameters;
  if (Number(level) < 0 || Number(level) > 3) return 'The optimization level must be a number between 0 and 3.';
  if (triple === '') return 'The target triple cannot be empty.';
  if (chip === '') return 'The target chip cannot be empty.';
  return elementsOf(link as Attribute | undefined)?.some((file) => file.kind !== 'string' && file.exact)
    ? 'All the elements in the `link` array must be strings.'
    : undefined;
}
