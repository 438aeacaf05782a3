import { addressIn, summaryAddress } from '@sluice/seasons/espn';
import { projectDocument } from '@sluice/seasons/parsers';

export const HOME = '1';
export const AWAY = '2';

/** The home team's box score: table, id, name, and attempts or catches. */
const LINES = [
  ['passing', '11', 'Bo Passer', 9],
  ['rushing', '12', 'Ed St. Runner Jr.', 2],
  ['receiving', '13', "Ja'Lé Catcher-Hands III", 1],
];
const KEYS = {
  passing: ['passingAttempts', 'interceptions'],
  rushing: ['rushingAttempts'],
  receiving: ['receptions'],
};

/** A down, with its yards to goal given both ways as ESPN does when it is right. */
export const at = (down, distance, toGoal, team = HOME) => ({
  down,
  distance,
  yardsToEndzone: toGoal,
  yardLine: team === HOME ? 100 - toGoal : toGoal,
  team: { id: team },
});

export const play = (type, text, start, end, more = {}) => ({
  type: { text: type },
  text,
  start,
  end,
  ...more,
});

const listed = (plays) =>
  plays.map((each, index) => ({
    id: `70${index}`,
    sequenceNumber: String(index),
    period: { number: 1 },
    clock: { value: 800 - 10 * index },
    ...each,
  }));

export function summaryOf(plays, { lines = LINES, teams = [], result = 'Punt' } = {}) {
  const tables = Object.entries(KEYS).map(([name, keys]) => ({
    name,
    keys,
    athletes: lines
      .filter(([table]) => table === name)
      .map(([, id, displayName, ...stats]) => ({ athlete: { id, displayName }, stats: stats.map(String) })),
  }));
  const competitors = [
    { id: HOME, homeAway: 'home', team: { id: HOME, displayName: 'Riverton Otters' } },
    { id: AWAY, homeAway: 'away', team: { id: AWAY, displayName: 'Alder Falls Pines' } },
  ];
  const status = { type: { name: 'STATUS_FINAL', state: 'post', completed: true } };
  return {
    header: { id: '7', season: { year: 2021, type: 2 }, competitions: [{ competitors, status }] },
    boxscore: { teams, players: [{ team: { id: HOME }, statistics: tables }] },
    drives: { previous: [{ id: '71', displayResult: result, plays: listed(plays) }] },
  };
}

export const readSummary = (plays, { sport = 'FootballNcaa', ...options } = {}) =>
  projectDocument(summaryAddress(sport, '7'), JSON.stringify(summaryOf(plays, options))).rows;

export const readCorePlays = (plays) =>
  projectDocument(
    addressIn('FootballNfl', '/events/7/competitions/7/plays'),
    JSON.stringify({ items: listed(plays) }),
  ).rows.plays;
