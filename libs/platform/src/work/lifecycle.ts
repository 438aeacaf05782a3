import { ConflictError } from '@sluice/platform/errors';

/** The legal moves of a state column. A store puts `from(next)` in the WHERE of the update that makes a move. */
export class Lifecycle<State extends string> {
  constructor(
    /** What has the states, as a user calls it: "run", "link". */
    readonly subject: string,
    readonly moves: Readonly<Record<State, readonly NoInfer<State>[]>>,
  ) {}

  get states(): State[] {
    return Object.keys(this.moves) as State[];
  }

  /** The states that may move to `next`. */
  from(next: State): State[] {
    return this.states.filter((state) => this.allows(state, next));
  }

  allows(state: State, next: State): boolean {
    return this.moves[state].includes(next);
  }

  assertMove(state: State, next: State): void {
    if (this.allows(state, next)) return;
    throw new ConflictError(`This ${this.subject} is ${state}, so it cannot become ${next}.`);
  }
}
