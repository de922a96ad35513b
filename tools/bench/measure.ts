/** The two measurements: how fast a server answers, and how its memory fares over many edits. */
import { type Edit, misspellUse, openBrace, sitesIn, VARIED_EDITS } from './edits';
import { Session } from './session';
import type { Command } from './stdio-client';

/** Sampling of a figure ends early after this long, so that a slow server on a large file takes a minute, not an hour. */
const BUDGET_MS = 3000;
const SOAK_INTERVALS = 10;

/** By the figure's name. Less is better in all. */
export async function measure(command: Command, text: string): Promise<Map<string, number | undefined>> {
  const siteAt = sitesIn(text);
  const opens = await sample(5, () => Session.run(command, text, async ({ openMs }) => [openMs]));
  return Session.run(command, text, async (session) => {
    const keystrokes = await sample(100, (turn) => breakAndMend(session, misspellUse(siteAt(turn))));
    const braces = await sample(10, (turn) => breakAndMend(session, openBrace(siteAt(turn))));
    const hovers = await sample(50, async (turn) => [await session.hoverMs(siteAt(turn))]);
    return new Map([
      ['Start to diagnostics, ms', percentile(opens, 50)],
      ['Keystroke, median ms', percentile(keystrokes, 50)],
      ['Keystroke, p95 ms', percentile(keystrokes, 95)],
      ['Unclosed brace, median ms', percentile(braces, 50)],
      ['Hover, median ms', percentile(hovers, 50)],
      ['Peak memory, MB', session.memory('VmHWM')],
    ]);
  });
}

/** Makes `count` edits, of which every second undoes the one before, and reports resident memory on the way. */
export function soak(
  command: Command,
  text: string,
  count: number,
  report: (edits: number, megabytes: number | undefined) => void,
): Promise<void> {
  const siteAt = sitesIn(text);
  const interval = Math.ceil(count / SOAK_INTERVALS);
  return Session.run(command, text, async (session) => {
    report(0, session.memory('VmRSS'));
    for (let done = 1; done <= count; done++) {
      const turn = Math.floor((done - 1) / 2);
      const edit = VARIED_EDITS[turn % VARIED_EDITS.length](siteAt(turn), turn);
      await (done % 2 === 1 ? session.apply(edit) : session.undo(edit));
      if (done % interval === 0 || done === count) report(done, session.memory('VmRSS'));
    }
  });
}

async function breakAndMend(session: Session, edit: Edit): Promise<number[]> {
  const broken = await session.apply(edit);
  if (broken.errors.length === 0) throw new Error(`typing '${edit.text}' on line ${edit.site.line + 1} drew no error`);
  return [broken.ms, (await session.undo(edit)).ms];
}

async function sample(turns: number, take: (turn: number) => Promise<number[]>): Promise<number[]> {
  const deadline = performance.now() + BUDGET_MS;
  const samples: number[] = [];
  for (let turn = 0; turn < turns && performance.now() < deadline; turn++) samples.push(...(await take(turn)));
  return samples;
}

/** By nearest rank. */
function percentile(samples: readonly number[], percent: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil((samples.length * percent) / 100) - 1];
}
