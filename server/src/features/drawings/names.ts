import type { Use, Value } from '../../ir/value';
import { shorten } from '../../text/printable';

const LONGEST_NAME = 16;

/** A value's name, short enough for a figure. */
export const nameOf = ({ name, number }: Use | Value): string =>
  shorten(name, LONGEST_NAME) + (number > 0 ? `#${number}` : '');
