/** Carries a text from one LLVM release to a later one, a boundary at a time. */
import { Analysis } from '../../document/analysis';
import { DEFAULT_ENVIRONMENT, type Environment } from '../../document/environment';
import { Operation } from '../../ir/operation';
import { NOT_UNDERSTOOD } from '../../ir/problem';
import { walk } from '../../ir/walk';
import { RELEASES } from '../../ods/load';
import { TextBuffer } from '../../text/text-buffer';
import { Draft, EditSet } from './draft';
import { type Boundary, OpSite } from './op-site';
import { spellingEdits } from './spellings';
import type { OpStep, Outcome, Step } from './step';
import { STEPS } from './steps';

export interface Leftover {
  /** In the migrated text, from 1. */
  readonly line: number;
  readonly reason: string;
}

export interface Migration {
  readonly text: string;
  /** What steps declined, and the errors that the new release finds on other lines. */
  readonly left: readonly Leftover[];
}

export function migrate(text: string, from: number, to: number, environment = DEFAULT_ENVIRONMENT): Migration {
  const run = new Run(text, environment);
  let release = from;
  for (const next of RELEASES.filter((each) => from < each && each <= to)) {
    run.cross(release, next);
    release = next;
  }
  return run.finish(to);
}

class Run {
  private readonly draft: Draft;
  private readonly declined: { round: number; offset: number; reason: string }[] = [];

  constructor(
    text: string,
    private readonly environment: Environment,
  ) {
    this.draft = new Draft(text);
  }

  cross(from: number, to: number): void {
    const { draft } = this;
    const { round } = draft;
    const analysis = this.analyse(from);
    const steps = STEPS.filter((step) => step.to === to);
    const boundary = { analysis, next: this.environment.rules(to), freshName: nameSource(draft.text) };
    this.rewriteOps(boundary, steps);
    for (const step of steps) {
      if (!('pattern' in step)) continue;
      const oldOffset = (offset: number): number => draft.offsetBefore(round, offset);
      draft.apply(spellingEdits(draft.text, step, { analysis, oldOffset, leave: this.leave }));
    }
  }

  finish(to: number): Migration {
    const { draft } = this;
    const buffer = new TextBuffer(draft.text);
    const reasons = new Map<number, string>();
    const note = (offset: number, reason: string): void => {
      const line = buffer.lineAt(offset) + 1;
      if (!reasons.has(line)) reasons.set(line, reason);
    };
    for (const { round, offset, reason } of this.declined) note(draft.offsetSince(round, offset), reason);
    for (const { severity, start, message } of this.analyse(to).diagnostics())
      if (severity === 'error') note(start, message);
    const left = Array.from(reasons, ([line, reason]) => ({ line, reason })).sort((a, b) => a.line - b.line);
    return { text: draft.text, left };
  }

  private readonly leave = (offset: number, reason: string): void => {
    this.declined.push({ round: this.draft.round, offset, reason });
  };

  private analyse(release: number): Analysis {
    const pin = { value: release, origin: 'a migration' };
    const analysis = new Analysis(this.draft.text, { ...this.environment, release: pin });
    analysis.work(Number.POSITIVE_INFINITY);
    return analysis;
  }

  private rewriteOps(boundary: Boundary, steps: readonly Step[]): void {
    const edits = new EditSet(this.draft.text.length);
    const stepsFor = stepsByOp(steps);
    for (const { body } of boundary.analysis.chunks)
      walk(body, (op) => {
        if (!(op instanceof Operation) || op.form === 'broken') return;
        const site = new OpSite(op, boundary);
        for (const step of stepsFor(op.name)) {
          if (!op.isParsed && !step.acceptsOpaque) continue;
          const outcome = attempt(step, site);
          if (outcome && 'left' in outcome) this.leave(op.focusStart, outcome.left);
          else if (outcome) edits.add([outcome].flat());
        }
      });
    this.draft.apply(edits.edits);
  }
}

function attempt(step: OpStep, site: OpSite): Outcome {
  try {
    return step.rewrite(site);
  } catch (failure) {
    // The op is invalid, and lacks a part that the step asked for.
    if (failure === NOT_UNDERSTOOD) return undefined;
    throw failure;
  }
}

function stepsByOp(steps: readonly Step[]): (name: string) => readonly OpStep[] {
  const known = new Map<string, OpStep[]>();
  const find = (name: string): OpStep[] => {
    const patterns = [name, '*', `${name.split('.')[0]}.*`];
    const rewrites = steps.filter(
      (step): step is OpStep => 'ops' in step && step.ops.some((each) => patterns.includes(each)),
    );
    const renames = steps.flatMap((step): OpStep[] => {
      if (!('names' in step && Object.hasOwn(step.names, name))) return [];
      const rewrite = (site: OpSite): Outcome => (step.when?.(site) === false ? [] : site.rename(step.names[name]));
      return [{ to: step.to, ops: [name], rewrite, acceptsOpaque: true }];
    });
    known.set(name, [...rewrites, ...renames]);
    return [...rewrites, ...renames];
  };
  return (name) => known.get(name) ?? find(name);
}

function nameSource(text: string): (hint: string) => string {
  let used: Set<string> | undefined;
  const counts = new Map<string, number>();
  return (hint) => {
    used ??= new Set(text.match(/%[\w$.-]+/g));
    // A name that starts with a digit may hold nothing else.
    const stem = `%${hint.replace(/[^\w$.]/g, '').replace(/^(?=\d|$)/, 'v')}`;
    let count = counts.get(stem) ?? 0;
    const numbered = (): string => (count === 0 ? stem : `${stem}_${count}`);
    while (used.has(numbered())) count++;
    counts.set(stem, count);
    used.add(numbered());
    return numbered();
  };
}
