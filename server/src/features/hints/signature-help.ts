/** The signature of the function whose arguments the cursor is among. */

import type { Analysis } from '../../document/analysis';
import { Operation } from '../../ir/operation';
import { itemAt } from '../../ir/walk';
import { printable } from '../../text/printable';
import { type Callee, calleeOf, isCall, isLaunch } from '../navigation/callee';

export interface Signature {
  readonly label: string;
  /** Where each parameter is in the label. */
  readonly parameters: readonly (readonly [start: number, end: number])[];
  /** Past the last parameter where there are too many arguments. */
  readonly active: number;
}

/**
 * How far back to look for a call's start: in characters, and in items, since a half-typed call parses as several
 * broken ones.
 */
const REACH = 32_768;
const MOST_ITEMS = 256;
/** Strings, comments and arrows are matched whole, so that the brackets inside them are not counted. */
const TOKENS = /"(?:[^"\\\r\n]|\\.)*"|\/\/.*|->|>=|[%@#!]?[\w$.]+|[()[\]{}<>,]/g;
const OPENERS = '([{<';
const CLOSERS = ')]}>';

export function signatureAt(analysis: Analysis, offset: number): Signature | undefined {
  const op = callBefore(analysis, offset);
  if (!op || offset < op.focusEnd || offset - op.focusEnd > REACH) return undefined;
  const active = argumentIndex(analysis.buffer.slice(op.focusEnd, offset), isLaunch(op));
  const callee = active === undefined ? undefined : calleeOf(op);
  return callee && active !== undefined ? { ...describe(callee), active } : undefined;
}

function callBefore(analysis: Analysis, offset: number): Operation | undefined {
  const from = Math.max(0, offset - REACH);
  // A half-typed op ends at its last token.
  const typed = analysis.buffer.slice(from, offset).trimEnd();
  let item = itemAt(analysis.chunkAt(offset).body, from + typed.length - 1);
  for (let count = 0; item instanceof Operation && count < MOST_ITEMS; count++, item = item.previous) {
    if (isCall(item)) return item;
    if (item.isParsed || item.definition) break;
  }
  return undefined;
}

/** Which argument `text`, from the op's name to the cursor, ends in. A launch's list is the one after `args`. */
function argumentIndex(text: string, isOfLaunch: boolean): number | undefined {
  const open: string[] = [];
  let index: number | undefined;
  let previous = '';
  for (const [token] of text.matchAll(TOKENS)) {
    if (token.startsWith('//')) continue;
    if (OPENERS.includes(token)) {
      if (open.length === 0 && token === '(' && (!isOfLaunch || previous === 'args')) index = 0;
      open.push(token);
    } else if (CLOSERS.includes(token)) {
      const opener = open.lastIndexOf(OPENERS[CLOSERS.indexOf(token)]);
      if (opener >= 0) open.length = opener;
      if (index !== undefined && open.length === 0) return undefined;
    } else if (token === ',' && index !== undefined && open.length === 1) index++;
    previous = token;
  }
  return index;
}

function describe({ path, parameters, results }: Callee): Omit<Signature, 'active'> {
  const name = path.map((step) => (/^[a-z_][\w$.]*$/i.test(step) ? `@${step}` : `@${printable(JSON.stringify(step))}`));
  let label = `${name.join('::')}(`;
  const places = parameters.map(({ name, type }, index) => {
    if (index > 0) label += ', ';
    const start = label.length;
    label += [name, type].filter(Boolean).join(': ');
    return [start, label.length] as const;
  });
  const returned = results.length > 1 ? `(${results.join(', ')})` : results[0];
  return { label: `${label})${returned ? ` -> ${returned}` : ''}`, parameters: places };
}
