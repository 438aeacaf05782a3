import { leaguesOf } from './league.js';

export const BASEBALL_LEAGUES = leaguesOf('baseball', {
  BaseballMlb: {
    slug: 'mlb',
    scoreboards: { by: 'month', months: 10 },
    hasFullDetail: true,
    listsTodays: ['AthleteSeason'],
    firstYear: 1871,
    alignment: {
      since: 2013,
      conferences: {
        'American League': /^(American League|AL) /,
        'National League': /^(National League|NL) /,
      },
    },
    months: { opens: 1, isOver: 11 },
    typical: {
      teams: { All: 30 },
      venues: 300,
      weeks: 38,
      groups: 19,
      gamesPerTeam: 98,
      athletesPerTeam: 80,
      playersPerGame: 30,
    },
  },
});
