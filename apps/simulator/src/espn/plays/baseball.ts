import { cycle } from '../model/names.js';
import type { Play } from '../model/play-by-play.js';
import { type Moment, rivalOf, type ToldPlay } from './told-play.js';

const HOME_RUN = { type: { id: '28', text: 'Home Run' }, words: 'homered to center', isHit: true };
const STRIKEOUT = { type: { id: '37', text: 'Strike Swinging' }, words: 'struck out swinging', isHit: false };
const OTHER_RESULTS = [
  { type: { id: '24', text: 'Ground Out' }, words: 'grounded out to short', isHit: false },
  { type: { id: '2', text: 'Single' }, words: 'singled to left', isHit: true },
  STRIKEOUT,
];

const resultOf = ({ points, sequence }: Play) => (points > 0 ? HOME_RUN : cycle(OTHER_RESULTS, sequence));

/** As at ESPN, both rows of a turn carry its runs and the outs after it, and a pitch is the fielding team's play. */
export function tellBaseball({
  possession,
  play,
  attacker: batter,
  defender: pitcher,
  nameOf,
}: Moment): ToldPlay {
  const index = possession.plays.indexOf(play);
  const last = possession.plays[index | 1]!;
  const result = resultOf(last);
  const results = possession.plays.filter((_, at) => at % 2 === 1 && at <= (index | 1)).map(resultOf);
  const participants: ToldPlay['participants'] = [
    [pitcher, 'pitcher'],
    [batter, 'batter'],
  ];
  const ofTurn = {
    period: { type: possession.side === 'away' ? 'Top' : 'Bottom', number: possession.period },
    atBatId: last.id,
    atBatPitchNumber: 1,
    outs: Math.min(3, results.filter(({ isHit }) => !isHit).length),
    scoringPlay: last.points > 0,
    scoreValue: last.points,
  };
  if (play !== last) {
    return {
      type: result.type,
      text: 'Pitch 1 : Ball In Play',
      side: rivalOf(possession.side),
      participants,
      fields: {
        ...ofTurn,
        summaryType: 'P',
        pitchType: { text: 'Sinker' },
        pitchVelocity: 85 + (play.sequence % 12),
      },
      counts: { 'batting.pitches': [batter, 1], 'pitching.pitches': [pitcher, 1] },
    };
  }
  return {
    type: { id: '57', text: 'Play Result' },
    text: `${nameOf(batter)} ${result.words}.`,
    participants,
    fields: { ...ofTurn, summaryType: play.points ? 'S' : 'N', alternativeType: result.type },
    counts: {
      'batting.plateAppearances': [batter, 1],
      'batting.atBats': [batter, 1],
      'batting.hits': [batter, Number(result.isHit)],
      'batting.homeRuns': [batter, play.points],
      'batting.runs': [batter, play.points],
      'batting.RBIs': [batter, play.points],
      'pitching.strikeouts': [pitcher, Number(result === STRIKEOUT)],
      'pitching.earnedRuns': [pitcher, play.points],
    },
  };
}
