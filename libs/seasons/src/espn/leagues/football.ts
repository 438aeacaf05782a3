import { leaguesOf } from './league.js';

export const FOOTBALL_LEAGUES = leaguesOf('football', {
  FootballNcaa: {
    slug: 'college-football',
    scoreboards: { by: 'week' },
    hasFullDetail: true,
    listsTodays: ['CoachSeason'],
    firstYear: 1869,
    months: { opens: 6, isOver: 13 },
    divisions: { Fbs: '80', Fcs: '81' },
    typical: {
      teams: { Fbs: 145, Fcs: 130, All: 800 },
      venues: 900,
      weeks: 22,
      groups: 80,
      gamesPerTeam: 6.2,
      athletesPerTeam: 105,
      playersPerGame: 74,
    },
  },
  FootballNfl: {
    slug: 'nfl',
    scoreboards: { by: 'week' },
    hasFullDetail: true,
    listsTodays: ['AthleteSeason', 'CoachSeason'],
    firstYear: 1920,
    alignment: {
      since: 2002,
      conferences: { 'American Football Conference': /^AFC /, 'National Football Conference': /^NFC / },
    },
    months: { opens: 6, isOver: 14 },
    typical: {
      teams: { All: 32 },
      venues: 600,
      weeks: 28,
      groups: 23,
      gamesPerTeam: 10.5,
      athletesPerTeam: 90,
      playersPerGame: 70,
    },
  },
});
