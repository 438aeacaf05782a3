import type { Address, JsonView } from '@sluice/seasons/espn';
import type { Odds, Row, WinProbability } from '@sluice/seasons/tables';
import { idIn } from './play-by-play.js';
import { needsContest, type Parser } from './projection.js';

export function oddsRows(own: Address, lines: JsonView[]): Row<Odds>[] {
  return lines
    .filter((line) => idIn(line, 'provider'))
    .map((line): Row<Odds> => ({
      contestId: own.ids.event,
      providerId: idIn(line, 'provider'),
      provider: line.text('provider', 'name'),
      details: line.text('details'),
      spread: line.number('spread'),
      overUnder: line.number('overUnder'),
      overOdds: line.number('overOdds'),
      underOdds: line.number('underOdds'),
      homeMoneyLine: line.number('homeTeamOdds', 'moneyLine'),
      awayMoneyLine: line.number('awayTeamOdds', 'moneyLine'),
      homeSpreadOdds: line.number('homeTeamOdds', 'spreadOdds'),
      awaySpreadOdds: line.number('awayTeamOdds', 'spreadOdds'),
    }));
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
