import { leaguesOf } from './league.js';

export const HOCKEY_LEAGUES = leaguesOf('hockey', {
  HockeyNhl: {
    slug: 'nhl',
    // The season of 2020 ran into September.
    scoreboards: { by: 'month', months: 13 },
    hasFullDetail: false,
    listsTodays: [],
    firstYear: 1918,
    alignment: {
      since: 2022,
      conferences: {
        'Eastern Conference': /^(Atlantic|Metropolitan)/,
        'Western Conference': /^(Central|Pacific)/,
      },
    },
    months: { opens: -4, isOver: 6 },
    typical: { teams: { All: 32 }, weeks: 38, groups: 15, gamesPerTeam: 47 },
  },
});
