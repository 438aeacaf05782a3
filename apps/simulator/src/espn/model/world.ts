import { Random } from '../../random.js';
import type { League } from './leagues.js';
import { cycle, mascotName, placeName, stateName } from './names.js';
import type { SeasonSize } from './size.js';

/** `top` is FBS, or a whole professional league. `lower` is only in `S/teams`; `unlisted` is in no collection. */
export type Division = 'top' | 'allStar' | 'fcs' | 'lower' | 'unlisted';

export interface Venue {
  id: string;
  name: string;
  city: string;
  state: string;
  isIndoor: boolean;
  isGrass: boolean;
  isListed: boolean;
}

export interface Group {
  id: string;
  name: string;
  isConference: boolean;
  parent?: Group;
}

export interface Team {
  index: number;
  id: string;
  division: Division;
  location: string;
  name: string;
  displayName: string;
  abbreviation: string;
  rosterSize: number;
  hasFranchise: boolean;
  venue?: Venue;
  group?: Group;
}

export const FBS_GROUP_ID = '80';
export const FCS_GROUP_ID = '81';

export const UNDECIDED_TEAM: Team = {
  index: -1,
  id: '-2',
  division: 'unlisted',
  location: 'TBD',
  name: 'TBD',
  displayName: 'TBD',
  abbreviation: 'TBD',
  rosterSize: 0,
  hasFranchise: false,
};

// Generated ids lie clear of ESPN's, so a real document laid over them never links to a generated one.
const FIRST_TEAM_ID = 50_001;
const FIRST_VENUE_ID = 200_001;
const FIRST_CONFERENCE_ID = 1001;
const UNLISTED_VENUES = 3;
const SMALL_SCHOOL_ROSTER = 22;

/** What one league keeps from year to year: its teams, venues and groups. */
export class World {
  readonly venues: Venue[];
  readonly groups: Group[] = [];
  readonly teams: Team[] = [];

  constructor(
    readonly league: League,
    readonly size: SeasonSize,
    private readonly seed: number,
  ) {
    this.venues = Array.from({ length: size.venues + UNLISTED_VENUES }, (_, index) => this.makeVenue(index));
    if (!league.isCollege) {
      const top = league.topGroupId ? this.addGroup(league.topGroupId, 'NCAA Division I') : undefined;
      this.addTeams(
        'top',
        size.teams,
        this.addConferences(top ? Math.max(2, Math.round(size.teams / 12)) : 2, top),
      );
      return;
    }
    const root = this.addGroup('90', 'Division I');
    const fbs = this.addGroup(FBS_GROUP_ID, 'FBS (I-A)', root);
    const fcs = this.addGroup(FCS_GROUP_ID, 'FCS (I-AA)', root);
    const share = (divisor: number) => Math.max(2, Math.round(size.teams / divisor));
    this.addTeams('top', size.teams, this.addConferences(share(12), fbs));
    this.addTeams('allStar', share(11), [fbs]);
    this.addTeams('fcs', share(6) + 1, this.addConferences(share(60), fcs));
    this.addTeams('lower', share(30), []);
    this.addTeams('unlisted', 1, []);
  }

  random(...keys: (string | number)[]): Random {
    return new Random(this.seed, this.league.slug, ...keys);
  }

  team(id: string): Team | undefined {
    return id === UNDECIDED_TEAM.id ? UNDECIDED_TEAM : this.teams[Number(id) - FIRST_TEAM_ID];
  }

  venue(id: string): Venue | undefined {
    return this.venues[Number(id) - FIRST_VENUE_ID];
  }

  group(id: string): Group | undefined {
    return this.groups.find((group) => group.id === id);
  }

  teamsIn(...divisions: Division[]): Team[] {
    return this.teams.filter((team) => divisions.includes(team.division));
  }

  listedTeams(): Team[] {
    return this.teams.filter((team) => team.division !== 'unlisted');
  }

  membersOf(group: Group): Team[] {
    return this.teams.filter((team) => isWithin(team.group, group));
  }

  private makeVenue(index: number): Venue {
    const random = this.random('venue', index);
    const isListed = index < this.size.venues;
    return {
      id: String(FIRST_VENUE_ID + index),
      name: `${placeName(index)} ${isListed ? random.pick(['Stadium', 'Field', 'Park']) : 'Dome'}`,
      city: placeName(index),
      state: stateName(index),
      isIndoor: !isListed || random.next() < 0.1,
      isGrass: random.next() < 0.5,
      isListed,
    };
  }

  private addGroup(id: string, name: string, parent?: Group, isConference = false): Group {
    const group = { id, name, isConference, parent };
    this.groups.push(group);
    return group;
  }

  private addConferences(count: number, parent?: Group): Group[] {
    return Array.from({ length: count }, () => {
      const index = this.groups.length;
      return this.addGroup(
        String(FIRST_CONFERENCE_ID + index),
        `${placeName(index)} Conference`,
        parent,
        true,
      );
    });
  }

  private addTeams(division: Division, count: number, groups: Group[]): void {
    const isAllStar = division === 'allStar';
    for (let member = 0; member < count; member++) {
      const index = this.teams.length;
      const location = placeName(index);
      const name = isAllStar ? 'All-Stars' : mascotName(index);
      this.teams.push({
        index,
        id: String(FIRST_TEAM_ID + index),
        division,
        location,
        name,
        displayName: `${location} ${name}`,
        // The first two teams share an abbreviation, as real ones do.
        abbreviation: (index === 1 ? placeName(0) : location).slice(0, 3).toUpperCase(),
        rosterSize: this.rosterSize(division, member),
        hasFranchise: !isAllStar && division !== 'unlisted',
        venue: isAllStar ? undefined : this.venues[index % this.size.venues],
        group: groups.length ? cycle(groups, member) : undefined,
      });
    }
  }

  private rosterSize(division: Division, member: number): number {
    const { athletes, teams } = this.size;
    const even = Math.floor(athletes / teams);
    if (division === 'top') return even + (member < athletes % teams ? 1 : 0);
    return division === 'allStar' ? 0 : Math.min(even, SMALL_SCHOOL_ROSTER);
  }
}

export function isWithin(group: Group | undefined, ancestor: Group): boolean {
  return group !== undefined && (group === ancestor || isWithin(group.parent, ancestor));
}
