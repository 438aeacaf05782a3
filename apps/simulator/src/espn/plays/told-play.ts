import type { Play, Possession, Side } from '../model/play-by-play.js';

/** A play of the model, with the players whom it may name. */
export interface Moment {
  possession: Possession;
  play: Play;
  /** Two players of the side that attacks, and one of the side that defends. */
  attacker: string;
  helper: string;
  defender: string;
  nameOf(athleteId: string): string;
}

/** A play as ESPN tells it, and what it adds to the box score. */
export interface ToldPlay {
  type: { id: string; text: string };
  text: string;
  /** Whose play ESPN says it is. Default: the attacker's. */
  side?: Side;
  participants: [athleteId: string, role: string][];
  fields?: object;
  counts: Record<string, [athleteId: string, amount: number]>;
}

export const rivalOf = (side: Side): Side => (side === 'home' ? 'away' : 'home');
