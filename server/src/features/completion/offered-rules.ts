/** Whose names are offered. A file that may be for LLVM main cannot show it until one of main's names is typed. */
import { LLVM_MAIN } from '../../dialects/llvm-main';
import { additionsTo } from '../../dialects/llvm-main/new-ops';
import { rulesFor } from '../../dialects/registry';
import type { Analysis } from '../../document/analysis';
import { NEWEST_RELEASE } from '../../releases/choice';
import type { Rules } from '../../semantics/rules';

export function offeredRules({ rules, release }: Analysis, dialect: string): Rules {
  const mayBeMain = !release.isPinned && rules.release === NEWEST_RELEASE;
  return mayBeMain && additionsTo(dialect) && !rules.table(dialect)?.isImported ? rulesFor(LLVM_MAIN) : rules;
}
