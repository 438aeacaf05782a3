// The parsers read an absent field as null, so a field that ESPN renames would pass unseen. These are the ones
// without which a document is of no use.
import type { DocumentType, Game } from '@sluice/contracts';
import type { JsonView } from '@sluice/seasons/espn';

const within = (parent: string, fields: string[]) => fields.map((field) => `${parent}.${field}`);

const COMPETITION = [
  'date',
  'status.type.completed',
  ...within('competitors[]', ['homeAway', 'team.id', 'score']),
];
const PLAY = ['id', 'text', 'type.text', 'period.number', 'homeScore', 'awayScore'];
const SNAP = ['statYardage', 'start.down', 'start.distance', 'start.yardsToEndzone', 'start.team.id'];

const NEEDED: Partial<Record<DocumentType, string[]>> = {
  Season: ['year', 'startDate', 'types'],
  Other: ['items[].$ref'],
  TeamSeason: ['id', 'displayName', 'abbreviation'],
  TeamSchedule: ['items[].$ref'],
  Event: ['id', 'date', ...within('competitions[].competitors[]', ['id', 'homeAway'])],
  Scoreboard: within('events[]', ['id', 'season.year', ...within('competitions[]', COMPETITION)]),
  EventSummary: [
    'header.season.year',
    ...within('header.competitions[]', COMPETITION),
    'boxscore.teams[].statistics',
    ...within('boxscore.players[].statistics[]', ['keys', 'athletes[].athlete.id', 'athletes[].stats']),
  ],
};

export function neededFields(type: DocumentType, game: Game): string[] {
  const plays =
    game === 'football' ? within('drives.previous[].plays[]', [...PLAY, ...SNAP]) : within('plays[]', PLAY);
  return [...(NEEDED[type] ?? []), ...(type === 'EventSummary' ? plays : [])];
}

/** The shortest start of `field` that the document lacks. In a list, one item that has it is enough. */
export function absentPart(document: JsonView, field: string): string | undefined {
  const steps = field.split('.');
  let found = [document];
  for (const [index, step] of steps.entries()) {
    const name = step.replace('[]', '');
    found = found
      .flatMap((view) => (step === name ? view.at(name) : view.list(name)))
      .filter(({ exists }) => exists);
    if (found.length === 0) return [...steps.slice(0, index), name].join('.');
  }
  return undefined;
}
