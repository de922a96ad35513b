/** A compiled format is a tree of closures, which read from a parser into the state of one op, type or attribute. */

export type Step<P, State> = (parser: P, state: State) => void;

/** Reads the start of an optional group, and says whether it was there. */
export type Guard<P, State> = (parser: P, state: State) => boolean;

export function sequence<P, State>(steps: readonly Step<P, State>[]): Step<P, State> {
  if (steps.length === 1) return steps[0];
  return (parser, state) => {
    for (let index = 0; index < steps.length; index++) steps[index](parser, state);
  };
}

export function branch<P, State>(
  guard: Guard<P, State>,
  present: Step<P, State>,
  absent: Step<P, State>,
): Step<P, State> {
  return (parser, state) => (guard(parser, state) ? present(parser, state) : absent(parser, state));
}
