import { checkChoice, checkFields, checkList } from '../checks.js';

const GAP_KINDS = [
  'team',
  'schedule',
  'event',
  'bowls',
  'lineScores',
  'lineScoreSum',
  'statistics',
  'roster',
  'drives',
  'athlete',
  'scoreboard',
  'emptyScoreboard',
  'cutScoreboard',
  'refusedScoreboard',
  'summary',
  'lastPlays',
] as const;
export type GapKind = (typeof GAP_KINDS)[number];

const GAP_MODES = ['missing', 'unlinked', 'fails'] as const;
export type GapMode = (typeof GAP_MODES)[number];

export interface Gap {
  kind: GapKind;
  /** `missing` answers 404, `unlinked` also drops the link to it, and `fails` answers 500. Default: `missing`. */
  mode?: GapMode;
  /** The team, game or athlete concerned, or a scoreboard's period: `week`, `month` or `day`. Default: every one. */
  id?: string;
}

/** Thrown from inside a document, to answer with an error in its place. */
export class NoDocument extends Error {
  constructor(readonly status: 404 | 500) {
    super(status === 404 ? 'no instance found' : 'application error');
  }
}

export function found<T>(value: T | undefined | false): T {
  if (value === undefined || value === false) throw new NoDocument(404);
  return value;
}

/** Holes in the data, which stay until they are lifted. */
export class Gaps {
  private readonly gaps: Gap[];

  constructor(input: Gap[]) {
    this.gaps = checkList('gaps', input).map((item) => {
      const gap = checkFields('A gap', item, ['kind', 'mode', 'id']);
      return {
        kind: checkChoice('The kind of a gap', gap.kind, GAP_KINDS),
        mode: checkChoice('The mode of a gap', gap.mode ?? 'missing', GAP_MODES),
        id: gap.id === undefined ? undefined : String(gap.id),
      };
    });
  }

  modeOf(kind: GapKind, id: string): GapMode | undefined {
    return this.gaps.find((gap) => gap.kind === kind && (gap.id ?? id) === id)?.mode;
  }

  isLinked(kind: GapKind, id: string): boolean {
    return this.modeOf(kind, id) !== 'unlinked';
  }

  /** Ends the request if a gap covers this document. */
  enforce(kind: GapKind, id: string): void {
    const mode = this.modeOf(kind, id);
    if (mode) throw new NoDocument(mode === 'fails' ? 500 : 404);
  }
}
