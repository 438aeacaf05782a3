import type { Context } from './documents/context.js';
import { groupDocument, groupLink } from './documents/season-documents.js';
import { found } from './gaps.js';
import { REGULAR_SEASON } from './model/calendar.js';
import { FBS_GROUP_ID, FCS_GROUP_ID, type Group, isWithin } from './model/world.js';
import type { ListedGame } from './site/scoreboard-document.js';

const INDEPENDENTS_ID = '18';

interface CapturedCompetition {
  conferenceCompetition?: boolean;
  groups?: { id?: string; name?: string };
  competitors?: { team?: { id?: string; groups?: { id?: string } } }[];
}

interface CapturedTeam {
  id: string;
  gameIds: string[];
  groupId?: string;
  /** The conferences that its conference games name. */
  conferences: { id: string; name: string }[];
}

function teamsOf(games: ListedGame[]): CapturedTeam[] {
  const teams = new Map<string, CapturedTeam>();
  for (const { header } of games) {
    const { competitors = [], groups, conferenceCompetition } = header.competitions[0] as CapturedCompetition;
    for (const { team } of competitors) {
      if (!team?.id) continue;
      const known = teams.get(team.id) ?? {
        id: team.id,
        gameIds: [],
        groupId: team.groups?.id,
        conferences: [],
      };
      teams.set(team.id, known);
      known.gameIds.push(header.id);
      if (conferenceCompetition && groups?.id && groups.name)
        known.conferences.push({ id: groups.id, name: groups.name });
    }
  }
  return [...teams.values()];
}

/**
 * The core API's groups and schedules for a season of captured summaries, so that both APIs tell of the same teams.
 * Summaries do not say who is in the FBS, so that is taken to be the groups whose teams play most of the games.
 */
export class CapturedSeason {
  private readonly teams: CapturedTeam[];
  private readonly groups = new Map<string, Group>();
  private readonly groupOfTeam = new Map<string, Group>();

  constructor(
    private readonly context: Context,
    games: ListedGame[],
  ) {
    this.teams = teamsOf(games);
    const { league } = context.world;
    if (league.sport === 'FootballNcaa') this.placeInDivisions();
    else
      for (const { id } of this.teams)
        this.groupOfTeam.set(id, this.group(league.topGroupId ?? league.id, league.name));
  }

  /** The document at a path under `/seasons/{year}`, if it is one that the captured games decide. */
  document(path: string): object | undefined {
    const { context } = this;
    const teamId = /^\/teams\/(\d+)\/events$/.exec(path)?.[1];
    if (teamId) {
      const { gameIds } = found(this.teams.find(({ id }) => id === teamId));
      return context.page(gameIds, (id) => context.link(`/events/${id}`));
    }
    const [isOfGroups, groupId, part] =
      /^\/types\/\d+\/groups(?:\/(\d+)(\/children|\/teams)?)?$/.exec(path) ?? [];
    if (!isOfGroups) return undefined;
    const group = groupId ? found(this.groups.get(groupId)) : undefined;
    const children = [...this.groups.values()].filter(({ parent }) => parent === group);
    if (!group || part === '/children')
      return context.page(children, (child) => groupLink(context, REGULAR_SEASON, child));
    if (part === '/teams') {
      const members = this.teams.filter(({ id }) => isWithin(this.groupOfTeam.get(id), group));
      return context.page(members, ({ id }) => context.seasonLink(`/teams/${id}`));
    }
    const link = children.length > 0 ? groupLink(context, REGULAR_SEASON, group, '/children') : undefined;
    return { ...groupDocument(context, context.season.types[REGULAR_SEASON - 1]!, group), children: link };
  }

  private group(id: string, name: string, parent?: Group, isConference = false): Group {
    if (!this.groups.has(id)) this.groups.set(id, { id, name, parent, isConference });
    return this.groups.get(id)!;
  }

  private placeInDivisions(): void {
    const fbs = this.group(FBS_GROUP_ID, 'FBS (I-A)');
    const fcs = this.group(FCS_GROUP_ID, 'FCS (I-AA)');
    const most = Math.max(...this.teams.map(({ gameIds }) => gameIds.length));
    for (const team of this.teams) {
      const mates = this.teams.filter(({ id, groupId }) =>
        team.groupId ? groupId === team.groupId : id === team.id,
      );
      const isFbs = mates.some(({ gameIds }) => gameIds.length >= most / 2);
      const [conference] = [team, ...mates].flatMap(({ conferences }) => conferences);
      if (!isFbs) this.groupOfTeam.set(team.id, fcs);
      else if (conference && team.groupId !== INDEPENDENTS_ID)
        this.groupOfTeam.set(team.id, this.group(conference.id, conference.name, fbs, true));
      else if (team.groupId !== INDEPENDENTS_ID) this.groupOfTeam.set(team.id, fbs);
      else this.groupOfTeam.set(team.id, this.group(INDEPENDENTS_ID, 'FBS Independents', fbs, true));
    }
  }
}
