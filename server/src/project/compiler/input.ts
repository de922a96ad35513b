/** The text that the compiler is given. Every token keeps its line and its column in bytes. */
import type { Analysis } from '../../document/analysis';

const SEPARATOR = '// -----';
const STRING_OR_COMMENT = /"(?:[^"\\]|\\.)*"?|\/\/.*/g;
/** After one of these characters, `loc(...)` is an attribute. */
const BEFORE_OP_LOCATION = /[^\s=,([<:]\s+loc$/;
const LONGEST_GAP = 80;
/** LLVM 22 reports these as unmet even when it is not asked to verify them. */
const EXPECTATION = /expected-(?=error|warning|remark|note)/g;
const MODULE = /^"?(?:builtin\.)?module\b/m;

export function compilerInput({ buffer, chunks }: Analysis): string {
  const lines: string[] = [];
  for (const { start, end, role, hasPrettyLocations } of chunks) {
    const text = buffer.slice(start, end).replace(/\r\n?/g, '\n');
    // What a pass printed without its module lacks the symbols that it uses.
    const isPartial = role === 'fragment' || (role === 'dump' && !MODULE.test(text));
    const isLeftOut = role === 'log' || isPartial || hasPrettyLocations;
    // The end of the chunk before is the start of this one's first line.
    lines.pop();
    const firstLine = lines.length;
    // The compiler splits wherever it finds the dashes, and warns where it nearly does.
    for (const line of text.replaceAll('// ---', '// ===').split('\n'))
      lines.push(isLeftOut ? '' : withoutLocation(line));
    if (start === 0) continue;
    if (role === 'log' || /^[ \t]*\/\//.test(text)) lines[firstLine] = SEPARATOR;
    // The chunk opens with code, so the separator ends the line above.
    else lines[firstLine - 1] += SEPARATOR;
  }
  return lines
    .join('\n')
    .replace(EXPECTATION, 'expected_')
    .replace(/^\uFEFF/, '   ');
}

/** With its `loc(...)`, an op's errors would be reported in the file that it was compiled from. */
function withoutLocation(line: string): string {
  if (!line.includes('loc(')) return line;
  const code = line.replace(STRING_OR_COMMENT, (each) => (each[0] === '"' ? '"'.repeat(each.length) : '')).trimEnd();
  if (!code.endsWith(')')) return line;
  let open = code.length - 1;
  for (let depth = 1; depth > 0 && open > 0; ) {
    open--;
    if (code[open] === ')') depth++;
    else if (code[open] === '(') depth--;
  }
  const isLocation = BEFORE_OP_LOCATION.test(code.slice(Math.max(0, open - LONGEST_GAP), open));
  return isLocation ? line.slice(0, open - 'loc'.length) : line;
}
