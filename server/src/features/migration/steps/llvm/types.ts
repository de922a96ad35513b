/** The llvm dialect's types and attributes, wherever they are written. */
import { left, respell, type Step } from '../../step';
import { withPrefix } from './written';

const COMPOUND_TYPE = /!llvm\.(?:ptr|struct|array|func|vec|target)\s*</;
const TYPE_PIECE = /"(?:[^"\\]|\\.)*"|\/\/.*|->|[!#@]?[a-z_][\w.$]*\s*<|[<>]|[^"<>/!#@a-wyz_-]+|[!#@]?[\w.$]+|./gis;

/**
 * Respells each type with this mnemonic, innermost first, also where it is nested without its `!llvm.`. `change` gets
 * what stands before the `<`, and what stands between the brackets.
 */
function respellType(to: number, mnemonic: string, change: (head: string, body: string) => string): Step {
  return respell(to, COMPOUND_TYPE, (text) => {
    const open = [{ head: '', body: '' }];
    for (const [piece] of text.matchAll(TYPE_PIECE)) {
      if (piece.endsWith('<') && !piece.startsWith('//')) {
        open.push({ head: piece.slice(0, -1), body: '' });
        continue;
      }
      const closed = piece === '>' && open.length > 1 ? open.pop() : undefined;
      let written = closed ? `${closed.head}<${closed.body}>` : piece;
      if (closed?.head.trim().replace(/^!llvm\./, '') === mnemonic) written = change(closed.head, closed.body);
      open[open.length - 1].body += written;
    }
    return open.length === 1 ? open[0].body : undefined;
  });
}

function opaquePointer(head: string, body: string): string {
  if (/^\s*\d+\s*$/.test(body)) return `${head}<${body}>`;
  const space = /,\s*(\d+)\s*$/.exec(body)?.[1];
  return Number(space) > 0 ? `${head}<${space}>` : head.trimEnd();
}

function builtinVector(head: string, body: string): string {
  const [, scalable, count, element] = /^\s*(\?\s*x\s*)?(\d+)\s*x\s*(.*)$/s.exec(body) ?? [];
  return count ? `vector<${scalable ? `[${count}]` : count}x${withPrefix(element)}>` : `${head}<${body}>`;
}

/** `errno` was part of the other memory, and the target's state part of the inaccessible memory. */
function splitMemoryEffects(text: string): string | undefined {
  const [other, hidden] = [/\bother\s*=\s*(\w+)/, /\binaccessibleMem\s*=\s*(\w+)/].map((each) => each.exec(text)?.[1]);
  if (!other || !hidden || text.includes('errnoMem')) return undefined;
  return `${text.slice(0, -1)}, errnoMem = ${other}, targetMem0 = ${hidden}, targetMem1 = ${hidden}>`;
}

/** One id serves all: attributes that differed still do so by their other parameters. */
const withId = (text: string): string | undefined =>
  /[<,]\s*id\s*=/.test(text) ? undefined : text.replace('<', '<id = distinct[0]<>, ');

export const TYPE_STEPS: readonly Step[] = [
  respellType(16, 'array', (head, body) => `${head}<${body.replace(/^(\s*\d+)\s*x(?=\S)/, '$1 x ')}>`),
  respell(16, /#llvm\.fastmath<\s*>/, '#llvm.fastmath<none>'),
  respell(17, /(?<![!\w.])llvm\.metadata(?=\s+@)/, () =>
    left('metadata is written as attributes now (#llvm.tbaa_tag, #llvm.alias_scope), which have no symbol names'),
  ),
  respell(17, /#llvm\.di_void_result_type\b/, '#llvm.di_null_type'),
  respellType(19, 'ptr', opaquePointer),
  respell(19, /#dlti\.(?:dl_entry|dl_spec)</, (text) =>
    text.replace(/((?:\b[if]\d+|\bbf16|!llvm\.\w+(?:<[^<>]*>)?)\s*,\s*dense<[^<>]*>\s*:\s*vector<\d+x)i32/g, '$1i64'),
  ),
  respell(19, /#llvm\.di_compile_unit</, withId),
  respell(19, /#llvm\.di_subprogram</, (text) =>
    /subprogramFlags\s*=\s*"?[\w|]*Definition/.test(text) ? withId(text) : undefined,
  ),
  respell(20, /!llvm\.x86_mmx\b/, () => left('LLVM has no MMX type any more; its intrinsics take vector<1xi64>')),
  respellType(21, 'vec', builtinVector),
  respell(22, /#llvm\.memory_effects</, splitMemoryEffects),
];
