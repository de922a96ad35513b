import type { Item } from '../ir/item';
import type { Problem, Severity } from '../ir/problem';

/** Adds a problem, an error unless it says otherwise, to the item whose check found it. */
export function report(item: Item, problem: Omit<Problem, 'severity'> & { readonly severity?: Severity }): void {
  const reported: Problem = { severity: 'error', ...problem };
  if (item.problems.length === 0) item.problems = [reported];
  else (item.problems as Problem[]).push(reported);
}
