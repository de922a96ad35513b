/** What to show for the name under the cursor. */

import type { OffsetRange } from '../../analysis/diagnostic';
import type { Analysis } from '../../document/analysis';
import type { Alias } from '../../ir/alias-table';
import { symbolRefAttribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { printAttribute, printType } from '../../ir/print';
import type { Anchor } from '../../ir/problem';
import { Block } from '../../ir/region';
import { type FunctionType, UNKNOWN } from '../../ir/types';
import type { Value } from '../../ir/value';
import { shorten } from '../../text/printable';
import type { TextBuffer } from '../../text/text-buffer';
import { drawingsOf } from '../drawings';
import { type Subject, subjectAt } from '../navigation/subject';
import { isKernel, symbolType } from '../navigation/symbols';
import { code, type Paragraph, sentence } from '../prose';
import { dialectNameAt } from '../reference/table-entries';
import { runLineHover } from '../run-line-names';
import { describeDialectName, describeOp } from './op-hover';
import { builtinTypeAt, describeMemRef, describeType } from './type-hover';
import { valueFacts } from './value-hover';

export interface Hover {
  readonly range: OffsetRange;
  readonly paragraphs: readonly Paragraph[];
}

/** In UTF-16 units. A constant's definition may be megabytes long. */
const LONGEST_QUOTE = 400;
/** A longer signature gets a line for each parameter. */
const LONGEST_SIGNATURE_LINE = 80;

export function hoverAt(analysis: Analysis, offset: number): Hover | undefined {
  const subject = subjectAt(analysis, offset);
  if (!subject) return runLineHover(analysis, offset) ?? typeOrAttributeHover(analysis, offset);
  const paragraphs = [...drawingsOf(analysis, subject), ...describe(analysis, subject)];
  return paragraphs.length > 0 ? { range: subject.range, paragraphs } : undefined;
}

function typeOrAttributeHover(analysis: Analysis, offset: number): Hover | undefined {
  const named = dialectNameAt(analysis, offset);
  const paragraphs = named ? describeDialectName(analysis.rules, named) : [];
  if (named && paragraphs.length > 0) return { range: named.range, paragraphs };
  const found = builtinTypeAt(analysis, offset);
  return found && { range: found.range, paragraphs: [code(printType(found.type)), ...describeType(found.type)] };
}

function describe({ buffer, rules }: Analysis, subject: Subject): Paragraph[] {
  switch (subject.kind) {
    case 'value':
      return describeValues(buffer, subject.values);
    case 'block':
      return describeBlock(buffer, subject.block);
    case 'alias':
      return describeAlias(buffer, subject.alias);
    case 'symbol':
      return describeSymbol(buffer, subject.op);
    case 'op':
      return describeOp(rules, subject.op);
  }
}

function describeValues(buffer: TextBuffer, values: readonly Value[]): Paragraph[] {
  const [value] = values;
  const { owner } = value;
  const declarations = code([...new Set(values.map(declaration))].join('\n'));
  const facts = values.length === 1 ? valueFacts(value) : [];
  if (value.argumentOf || owner instanceof Block) {
    return [declarations, ...facts, sentence(`${argumentOrigin(value)}, ${lineOf(buffer, value)}.`)];
  }
  const op = owner as Operation;
  const which = values.length > 1 ? 'Results' : op.results.length > 1 ? `Result #${value.index}` : 'Result';
  const lineEnd = buffer.lineEnd(buffer.positionAt(op.focusStart).line);
  return [
    declarations,
    ...facts,
    sentence(`${which} of ${op.name || 'an unfinished op'}, ${lineOf(buffer, value)}:`),
    quote(buffer, op.start, Math.min(op.end, lineEnd)),
  ];
}

function argumentOrigin({ argumentOf, owner, index, isGuessed }: Value): string {
  const op = (argumentOf ?? owner.region)?.owner;
  const name = op?.symbolName === undefined ? op?.name : `${isKernel(op) ? 'kernel' : op.name} ${reference(op)}`;
  if (owner instanceof Block) return `Argument #${index} of block ${owner.name} in ${name}`;
  return isGuessed ? `Named by ${name}` : `Argument #${index} of ${name}`;
}

function describeBlock(buffer: TextBuffer, block: Block): Paragraph[] {
  const parameters = block.arguments.length > 0 ? `(${block.arguments.map(declaration).join(', ')})` : '';
  return [code(block.name + parameters), sentence(`Block of ${block.region?.owner.name}, ${lineOf(buffer, block)}.`)];
}

function describeAlias(buffer: TextBuffer, { definitions: [definition] }: Alias): Paragraph[] {
  if (!definition) return [];
  const kind = definition.name.startsWith('!') ? 'Type' : 'Attribute';
  const { value } = definition;
  const facts = value?.kind === 'memref' ? describeMemRef(value) : [];
  return [
    quote(buffer, definition.start, definition.end),
    ...facts,
    sentence(`${kind} alias, ${lineOf(buffer, definition)}.`),
  ];
}

function describeSymbol(buffer: TextBuffer, op: Operation): Paragraph[] {
  const head = `${op.name} ${reference(op)}`;
  const type = symbolType(op);
  const declared = type?.kind === 'function' ? signature(head, op, type) : type ? `${head} : ${printType(type)}` : head;
  const container = op.parent?.symbolName === undefined ? '' : ` in ${reference(op.parent)}`;
  return [
    code(isKernel(op) ? `${declared} kernel` : declared),
    sentence(`${isKernel(op) ? 'Kernel' : 'Defined'}${container}, ${lineOf(buffer, op)}.`),
  ];
}

function signature(head: string, op: Operation, { inputs, results }: FunctionType): string {
  const named = op.regions[0]?.arguments ?? [];
  const parameters = inputs.map(
    (type, index) => (named[index]?.name ? `${named[index].name}: ` : '') + printType(type),
  );
  const resultList = results.map(printType).join(', ');
  const isBare = results.length === 1 && results[0].kind !== 'function';
  const tail = results.length === 0 ? '' : ` -> ${isBare ? resultList : `(${resultList})`}`;
  const oneLine = `${head}(${parameters.join(', ')})${tail}`;
  if (oneLine.length <= LONGEST_SIGNATURE_LINE || parameters.length < 2) return oneLine;
  return `${head}(\n  ${parameters.join(',\n  ')}\n)${tail}`;
}

/** `%name: type`, with the `#1` of a result in a group, and without a type that we do not know. */
function declaration(value: Value): string {
  const { name, number, type, owner, index, argumentOf } = value;
  const next = argumentOf || owner instanceof Block ? undefined : (owner as Operation).results[index + 1];
  const spelt = number > 0 || next?.number ? `${name}#${number}` : name;
  return type === UNKNOWN ? spelt : `${spelt}: ${printType(type)}`;
}

function reference(op: Operation): string {
  return printAttribute(symbolRefAttribute([op.symbolName ?? '']));
}

function lineOf(buffer: TextBuffer, { focusStart }: Anchor): string {
  return `line ${buffer.positionAt(focusStart).line + 1}`;
}

function quote(buffer: TextBuffer, start: number, end: number): Paragraph {
  return code(shorten(buffer.slice(start, Math.min(end, start + LONGEST_QUOTE + 1)), LONGEST_QUOTE));
}
