import type { DocumentType } from '@sluice/contracts';
import { type Address, viewOf } from '@sluice/seasons/espn';
import { parseLineScores, parsePlayerStatistics, parseRoster, parseTeamStatistics } from './box-scores.js';
import { parseSeason, parseSeasonType, parseWeek } from './calendar.js';
import { parseOdds, parseProbabilities } from './forecasts.js';
import { parseCompetition, parseEvent, parseSchedule, parseScore, parseStatus } from './events.js';
import { parseAthlete, parseAthleteSeason, parseCoachSeason } from './people.js';
import { parseDrives, parsePlays } from './core-plays.js';
import { linkTo, type ParseContext, type Parser, type Projection } from './projection.js';
import { parseScoreboard } from './scoreboard.js';
import { parseGroup, parseGroupChildren, parseGroupTeams, parsePoll, parsePollWeek } from './standings.js';
import { parseSummary } from './summary.js';
import { parseFranchise, parseTeamSeason, parseVenue } from './teams.js';

const followItems =
  (type: DocumentType): Parser =>
  (collection, own) => ({ children: collection.list('items').map((item) => linkTo(type, own, item)) });

/** In an order in which each type comes after those that it depends on. */
const PARSERS: Record<DocumentType, Parser> = {
  Season: parseSeason,
  SeasonType: parseSeasonType,
  SeasonWeeks: followItems('SeasonWeek'),
  SeasonWeek: parseWeek,
  Venue: parseVenue,
  Franchise: parseFranchise,
  TeamSeason: parseTeamSeason,
  TeamSchedule: parseSchedule,
  Event: parseEvent,
  EventCompetition: parseCompetition,
  EventStatus: parseStatus,
  EventScore: parseScore,
  EventLineScores: parseLineScores,
  EventTeamStatistics: parseTeamStatistics,
  EventRoster: parseRoster,
  EventPlays: parsePlays,
  EventDrives: parseDrives,
  EventOdds: parseOdds,
  EventProbabilities: parseProbabilities,
  Athlete: parseAthlete,
  AthleteSeason: parseAthleteSeason,
  CoachSeason: parseCoachSeason,
  GroupSeason: parseGroup,
  GroupChildren: parseGroupChildren,
  GroupTeams: parseGroupTeams,
  Ranking: parsePoll,
  RankingWeek: parsePollWeek,
  PlayerGameStatistics: parsePlayerStatistics,
  EventSummary: parseSummary,
  Scoreboard: parseScoreboard,
  Other: () => ({}),
};

export const TYPES_IN_DEPENDENCY_ORDER = Object.keys(PARSERS) as DocumentType[];

/** Reads a document. Its own `$ref`, not the address asked for, says which season it belongs to. */
export function projectDocument(
  asked: Address,
  json: string,
  context: ParseContext = { follows: () => true },
): Projection {
  const document = viewOf(json);
  const own = (asked.isCollection ? undefined : linkTo(asked.documentType, asked, document)) ?? asked;
  return { seasonYear: own.seasonYear, ...PARSERS[asked.documentType](document, own, context) };
}
