import { type LeagueEntry, leaguesOf } from './league.js';

const DIVISION_I = '50';

const COLLEGE: Omit<LeagueEntry, 'slug' | 'firstYear'> = {
  // From 1 November to mid-April. Division I may leave out the tournaments, which start in March and have groups of their own.
  scoreboards: {
    by: 'day',
    spans: [
      { groups: [DIVISION_I], firstDay: 0, lastDay: 165 },
      { groups: ['55', '56', '100'], firstDay: 128, lastDay: 165 },
    ],
  },
  topGroup: DIVISION_I,
  hasFullDetail: false,
  listsTodays: [],
  months: { opens: -2, isOver: 4 },
  typical: { teams: { All: 362 }, weeks: 24, groups: 67, gamesPerTeam: 16.8 },
};

export const BASKETBALL_LEAGUES = leaguesOf('basketball', {
  BasketballNba: {
    slug: 'nba',
    // The seasons of 2020 and 2021 ran into October and July.
    scoreboards: { by: 'month', months: 14 },
    hasFullDetail: true,
    listsTodays: [],
    firstYear: 1947,
    alignment: {
      since: 2005,
      conferences: {
        'Eastern Conference': /^(Atlantic|Central|Southeast)/,
        'Western Conference': /^(Northwest|Pacific|Southwest)/,
      },
    },
    months: { opens: -4, isOver: 6 },
    typical: {
      teams: { All: 30 },
      venues: 600,
      weeks: 35,
      groups: 19,
      gamesPerTeam: 46,
      athletesPerTeam: 20,
      playersPerGame: 22,
    },
  },
  BasketballWnba: {
    slug: 'wnba',
    scoreboards: { by: 'month', months: 7 },
    hasFullDetail: false,
    listsTodays: [],
    firstYear: 1997,
    months: { opens: 3, isOver: 10 },
    typical: { teams: { All: 13 }, weeks: 25, groups: 5, gamesPerTeam: 24 },
  },
  BasketballNcaaMen: { ...COLLEGE, slug: 'mens-college-basketball', firstYear: 1939 },
  BasketballNcaaWomen: { ...COLLEGE, slug: 'womens-college-basketball', firstYear: 1982 },
});
