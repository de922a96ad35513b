/** What completing a kernel's name adds to its launch: a slot for each of the kernel's parameters. */
import { FUNCTION } from '../../interfaces/calls';
import type { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { UNKNOWN } from '../../ir/types';
import { replacePlaceholders } from '../templates/template';
import { type Candidate, literally } from './candidate';
import { inSnippetSyntax } from './op-snippet';
import { restOfLine, type Site } from './site';

const SIZES = ' blocks in («%grid_x», «%grid_y», «%grid_z») threads in («%block_x», «%block_y», «%block_z»)';
/** No arguments, or the one that the op's own snippet writes. Arguments that the user wrote are never replaced. */
const UNWRITTEN_ARGUMENTS = /(?<=\bthreads in \([^()]*\)[^()]*?)(?: args\((?:%argument : f32)?\))?$/;

const SNIPPET_VALUE = ' args(%argument : ';

export function withArgumentSlots(site: Site, candidate: Candidate, kernel: Operation): Candidate {
  const { label } = candidate;
  const { range, item, typed, analysis } = site;
  const rest = restOfLine(site);
  const parameters = FUNCTION.parameters(kernel);
  const goesOn = (item?.end ?? 0) > analysis.buffer.lineEnd(analysis.buffer.lineAt(range.end));
  // After a finished name no list may open, so it brings nothing more.
  if (label === typed || goesOn || parameters.some(({ type }) => type === UNKNOWN)) return candidate;
  const slots = parameters.map(({ name, type }) => `«${name}» : ${printType(type)}`);
  const args = slots.length > 0 ? ` args(${slots.join(', ')})` : '';
  const plain = (template: string): string => replacePlaceholders(template, ([first]) => first);
  if (rest === '')
    return {
      ...candidate,
      text: label + plain(SIZES + args),
      snippet: literally(label) + inSnippetSyntax(SIZES + args),
    };
  const unwritten = !/\bargs\b/.test(rest.replace(UNWRITTEN_ARGUMENTS, '')) && UNWRITTEN_ARGUMENTS.exec(rest);
  if (!unwritten || rest.includes('{')) return candidate;
  const [start, end] = [range.end + unwritten.index, range.end + rest.length];
  if (slots.length === 0 || !unwritten[0].startsWith(SNIPPET_VALUE))
    return { ...candidate, alsoEdits: { start, end, text: plain(args) } };
  // The snippet's stop for the first value is still to be visited, and would be lost if its text were replaced.
  const text = plain(slots.join(', ')).slice(`${parameters[0].name} : `.length);
  return { ...candidate, alsoEdits: { start: start + SNIPPET_VALUE.length, end: end - 1, text } };
}
