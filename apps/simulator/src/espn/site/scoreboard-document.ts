import { espnDate } from '../documents/context.js';
import { DAY_MS, POSTSEASON, REGULAR_SEASON } from '../model/calendar.js';

/** What a scoreboard needs of a summary, generated or captured. */
export interface SummaryHeader {
  id: string;
  season: { year: number; type: number };
  week?: number;
  timeValid?: boolean;
  gameNote?: string;
  competitions: [{ date: string; [field: string]: unknown }];
}

export interface ListedGame {
  header: SummaryHeader;
  venue?: unknown;
}

const DEFAULT_LIMIT = 25;
const MAX_LIMIT = 500;

const easternDay = new Intl.DateTimeFormat('en-CA', { timeZone: 'America/New_York' });
const startOf = ({ header }: ListedGame) => Date.parse(header.competitions[0].date);

/** The weeks that have games, and always the first of the regular season and of the postseason. */
function calendarOf(games: ListedGame[]): object[] {
  return [1, REGULAR_SEASON, POSTSEASON].map((type) => {
    const own = games.filter(({ header }) => header.season.type === type);
    const weeks = new Set([...(type === 1 ? [] : [1]), ...own.map(({ header }) => header.week ?? 1)]);
    const entries = [...weeks]
      .sort((a, b) => a - b)
      .map((week) => {
        const starts = own.filter(({ header }) => header.week === week).map(startOf);
        const dates = starts.length > 0 && {
          startDate: espnDate(Math.min(...starts) - DAY_MS),
          endDate: espnDate(Math.max(...starts) + DAY_MS),
        };
        return { label: `Week ${week}`, value: String(week), ...dates };
      });
    return { value: String(type), entries };
  });
}

function eventOf({
  header: { id, season, week, timeValid, gameNote, competitions },
  venue,
}: ListedGame): object {
  const competition = {
    ...competitions[0],
    timeValid,
    venue,
    notes: gameNote ? [{ headline: gameNote }] : [],
  };
  return { id, date: competition.date, season, week: week && { number: week }, competitions: [competition] };
}

/** Those of the games that the query asks for. A `limit` that is too high silently gives 25, and a full page gives no warning. */
export function scoreboardDocument(games: ListedGame[], query: URLSearchParams, hasWeeks: boolean): object {
  const [dates, type, week] = [query.get('dates') ?? '', query.get('seasontype'), query.get('week')];
  const isAsked = (game: ListedGame) =>
    week
      ? String(game.header.week ?? 1) === week && String(game.header.season.type) === (type ?? '2')
      : dates !== '' && easternDay.format(startOf(game)).replaceAll('-', '').startsWith(dates);
  const limit = Number(query.get('limit'));
  const events = games.filter(isAsked).sort((a, b) => startOf(a) - startOf(b));
  return {
    leagues: [{ calendar: hasWeeks ? calendarOf(games) : [] }],
    events: events.slice(0, limit >= 1 && limit <= MAX_LIMIT ? limit : DEFAULT_LIMIT).map(eventOf),
  };
}
