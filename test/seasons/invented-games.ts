import { summaryAddress } from '@sluice/seasons/espn';
import { projectDocument } from '@sluice/seasons/parsers';

const sideOf = (id, homeAway, score, rivalScore, periods) => ({
  id,
  homeAway,
  team: { id, displayName: `Team ${id}` },
  score: String(score),
  winner: score > rivalScore,
  linescores: Array.from({ length: periods }, (_, index) => ({ value: index === 0 ? score : 0 })),
});

/** The summary of a finished game between the teams 1, at home, and 2. Its plays get their ids here. */
export function summaryOf({
  id = '7',
  year = 2024,
  type = 2,
  home = 0,
  away = 0,
  periods = 3,
  plays = [],
  note,
  competition,
  ...rest
}) {
  const game = {
    id,
    date: `${year}-01-15T20:00Z`,
    status: { type: { name: 'STATUS_FINAL', state: 'post', completed: true } },
    competitors: [sideOf('1', 'home', home, away, periods), sideOf('2', 'away', away, home, periods)],
    ...competition,
  };
  return {
    header: { id, season: { year, type }, gameNote: note, competitions: [game] },
    plays: plays.map((play, index) => ({ id: String(index + 1), ...play })),
    ...rest,
  };
}

export const rowsOf = (sport, game) =>
  projectDocument(summaryAddress(sport, '7'), JSON.stringify(summaryOf(game))).rows;

export const people = (...ids) => ids.map((id) => ({ athlete: { id } }));
