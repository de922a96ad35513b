/** Writes what the parser missed in an op: a keyword, or the types that its operands imply. */
import { ownStretches, tokensIn } from '../../analysis/written-tokens';
import { meaningOf } from '../../interfaces/meaning';
import { SymbolMention } from '../../ir/item';
import { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { differ } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import { resolveSymbol } from '../../semantics/symbols';
import type { Change, FixFamily, FixSite } from './fix';
import { typesAtUses } from './inferred-type';
import { insert } from './item-text';
import { impliedTypes, Retyping } from './retyping';
import { ownErrorsOf, readEdited } from './trial';

/** Each costs a few trials. */
const MOST_KEYWORDS = 16;
const MOST_OPERAND_TYPES = 3;
const BEFORE_RESULT = [' to ', ' into ', ' -> '];

/** The place in a broken op at which something is missing. */
interface Gap {
  readonly op: Operation;
  /** The end of the last token that was read. */
  readonly offset: number;
  /** The op as it reads with this text there, if it parses. */
  read(text: string): Operation | undefined;
}

function gapAt({ analysis, item: op, problem }: FixSite): Gap | undefined {
  if (!(op instanceof Operation) || !problem || problem !== op.syntaxError) return undefined;
  const end = problem.code === 'result-count-mismatch' ? op.end : Math.min(problem.at.focusStart, op.end);
  const start = ownStretches(op).findLast((stretch) => stretch.start <= end)?.start ?? end;
  const offset = [...tokensIn(analysis.buffer, { start, end })].at(-1)?.end ?? start;
  const read = (text: string): Operation | undefined => {
    const edited = readEdited(analysis, op, [insert(offset, text)]);
    return edited instanceof Operation && edited.isParsed ? edited : undefined;
  };
  return { op, offset, read };
}

const isValid = (op: Operation | undefined): op is Operation => !!op && ownErrorsOf(op).length === 0;

export const ADD_KEYWORD: FixFamily = {
  changes(site) {
    const keywords = site.problem?.keywords;
    const gap = keywords && gapAt(site);
    if (!gap) return [];
    const changes = keywords.slice(0, MOST_KEYWORDS).flatMap((keyword) => {
      const text = [` ${keyword}`, ` ${keyword},`].find((each) => isValid(gap.read(each)));
      return text ? { title: `Insert '${keyword}'`, edits: [insert(gap.offset, text)] } : [];
    });
    return changes.map((change) => ({ ...change, isGuess: changes.length > 1 }));
  },
};

export const ADD_TYPES: FixFamily = {
  codes: ['syntax-error', 'result-count-mismatch'],
  changes(site) {
    const gap = gapAt(site);
    if (!gap?.op.definition) return [];
    const { op, offset } = gap;
    const change = (text: string, edited: Operation): Change[] => {
      const { edits } = new Retyping(site.analysis).spread(op, edited);
      return [{ title: `Insert '${text.trim()}'`, edits: [insert(offset, text), ...edits] }];
    };
    const known = op.operands.flatMap(({ value }) => (value && value.type.kind !== 'unknown' ? value.type : []));
    const types = [...new Set(known)].slice(0, MOST_OPERAND_TYPES);
    const all = known.map(printType).join(', ');
    const last = op.operands.findLast(({ focusEnd }) => focusEnd <= offset)?.value?.type;

    const alone = [...(last && last.kind !== 'unknown' ? [last] : []), ...types].map(printType);
    const wholes = [...alone, all, ...signaturesOf(op, all)].filter(Boolean);
    for (const text of new Set(wholes.map((each) => ` : ${each}`))) {
      const edited = gap.read(text);
      if (isValid(edited)) return change(text, edited);
    }

    // An operand's type stands in for the result, so that the op parses and its own type can be inferred.
    const sources = ['', ...types.map((type) => ` : ${printType(type)}`), ` : (${all})`];
    const forms = [
      ...[' ', ...sources.flatMap((source) => BEFORE_RESULT.map((word) => source + word))].map((lead) => [lead, '']),
      ...types.map((type) => [' : ', ` from ${printType(type)}`]),
    ];
    const [used] = typesAtUses(op);
    for (const [before, after] of op.results.length === 1 && types.length > 0 ? forms : []) {
      const spell = (type: Type): string => before + printType(type) + after;
      // The type at the uses is the better stand-in, since it shows the rank that is meant.
      const draft = (used && gap.read(spell(used))) ?? gap.read(spell(types[0]));
      const [implied] = (draft && impliedTypes(draft)) ?? [];
      for (const type of implied ? [used ?? implied, implied] : []) {
        const edited = gap.read(spell(type));
        if (isValid(edited) && !differ(edited.results[0].type, type)) return change(spell(type), edited);
      }
    }
    return [];
  },
};

/** The function type of a call to the symbol that the op names. */
function signaturesOf(op: Operation, inputs: string): string[] {
  const path = op.mentions.findLast((each) => each instanceof SymbolMention)?.path;
  const callee = path && resolveSymbol(op, path);
  const results: readonly Type[] | undefined = callee && meaningOf(callee).function?.resultTypes(callee);
  if (!results) return [];
  const list = results.map(printType).join(', ');
  return [`(${inputs}) -> ${results.length === 1 && results[0].kind !== 'function' ? list : `(${list})`}`];
}
