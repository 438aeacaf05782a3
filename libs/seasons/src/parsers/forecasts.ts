import type { Address, JsonView } from '@sluice/seasons/espn';
import type { Odds, Row, WinProbability } from '@sluice/seasons/tables';
import { idIn } from './play-by-play.js';
import { needsContest, type Parser } from './projection.js';

/** Under this, books may really disagree on the favourite. Baseball's and hockey's lines of 1.5 are under it too. */
const CLEAR_SPREAD = 2;

/** A line that was set during the game says nothing of the one before it. */
const isLive = ({ provider }: Row<Odds>) => /\blive\b/i.test(provider ?? '');

/**
 * Below 0 when the home team is the favourite. Each spread and each pair of money lines has a vote, and the money lines
 * break a tie.
 */
function favoriteVote(lines: Row<Odds>[]): number {
  let vote = 0;
  for (const { spread, homeMoneyLine, awayMoneyLine } of lines) {
    vote += Math.sign(spread ?? 0);
    if (homeMoneyLine && awayMoneyLine) vote += 1.01 * Math.sign(homeMoneyLine - awayMoneyLine);
  }
  return vote;
}

/** A price or a total of 0 means that there is none. */
export function oddsRows(own: Address, lines: JsonView[]): Row<Odds>[] {
  const rows = lines
    .filter((line) => idIn(line, 'provider'))
    .map((line): Row<Odds> => ({
      contestId: own.ids.event,
      providerId: idIn(line, 'provider'),
      provider: line.text('provider', 'name'),
      details: line.text('details'),
      spread: line.number('spread'),
      overUnder: line.number('overUnder') || null,
      overOdds: line.number('overOdds') || null,
      underOdds: line.number('underOdds') || null,
      homeMoneyLine: line.number('homeTeamOdds', 'moneyLine') || null,
      awayMoneyLine: line.number('awayTeamOdds', 'moneyLine') || null,
      homeSpreadOdds: line.number('homeTeamOdds', 'spreadOdds') || null,
      awaySpreadOdds: line.number('awayTeamOdds', 'spreadOdds') || null,
    }));
  const vote = favoriteVote(rows.filter((row) => !isLive(row)));
  return rows.map((row) => {
    const spread = row.spread ?? 0;
    return {
      ...row,
      isSpreadReversed: !isLive(row) && Math.abs(spread) >= CLEAR_SPREAD && spread * vote < 0,
    };
  });
}

export function winProbabilityRows(own: Address, entries: JsonView[]): Row<WinProbability>[] {
  return entries
    .map((entry, index): Row<WinProbability> => ({
      contestId: own.ids.event,
      playId: entry.key('playId') ?? entry.linkedId('play'),
      ordinal: index + 1,
      homeWinProbability: entry.number('homeWinPercentage'),
      tieProbability: entry.number('tiePercentage'),
    }))
    .filter(({ playId }) => playId);
}

export const parseOdds: Parser = (collection, own) => ({
  rows: { odds: oddsRows(own, collection.list('items')) },
  replaces: { odds: { contestId: own.ids.event } },
  needs: needsContest(own),
});

export const parseProbabilities: Parser = (collection, own) => ({
  rows: { win_probabilities: winProbabilityRows(own, collection.list('items')) },
  replaces: { win_probabilities: { contestId: own.ids.event } },
  needs: needsContest(own),
});
