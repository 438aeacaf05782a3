import { leaguesOf } from './league.js';

export const BASKETBALL_LEAGUES = leaguesOf('basketball', {
  BasketballNba: {
    slug: 'nba',
    // The seasons of 2020 and 2021 ran into October and July.
    scoreboards: { by: 'month', months: 14 },
    listsTodays: [],
    firstYear: 1947,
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
});
