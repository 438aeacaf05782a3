import { describe, expect, it } from 'vitest';
import { at, AWAY, play, readCorePlays, readSummary } from './games.js';

const FIRST = at(1, 10, 70);
const SCORED = at(-1, 0, 0);
const PASSER = '11';
const RUSHER = '12';
const RECEIVER = '13';
const one = (each, options) => readSummary([each], options).plays[0];

describe('the players of a play', () => {
  it.each([
    "Bo Passer pass complete to Ja'Le Catcher-Hands for 6 yds to the Riv 36",
    "Ja'Lé Catcher-Hands III 6 Yd pass from Bo Passer (Al Kicker Kick)",
    "Ja'Le Catcher-Hands Pass From Bo Passer for 6 Yds A.Kicker extra point is GOOD",
    'B. Passer pass,to J. Catcher-Hands for 6 yds',
    "(09:18) [SG] PASSER, Bo pass up the middle complete for 6 yards to CATCHER-HANDS III, Ja'Le caught at the RIV33 and advanced to the RIV36 (TACKLER, Al).",
    "No Huddle-Shotgun Passer,Bo pass complete short left to Catcher-Hands,Ja'Le caught at RIV33, for 6 yards to the RIV36",
    '(14:04) Shotgun #11 B.Passer pass complete short right to #10 J.Catcher-Hands III caught at Riv34, for 6 yards to the Riv36 (#22 J.Sharp)',
    'T.Guard reported in as eligible. (Shotgun) B.Passer pass short left to J.Catcher-Hands pushed ob at RIV 36 for 6 yards (T.Hill).',
    "Bo Passer pass complete to Ja'Le Catcher for 6 yds to the Riv 36",
  ])('are read from "%s"', (text) => {
    expect(one(play('Pass Reception', text, FIRST, at(2, 4, 64)))).toMatchObject({
      passerId: PASSER,
      rusherId: null,
      receiverId: RECEIVER,
      yardsGained: 6,
      isCompletion: true,
      isDropback: true,
    });
  });

  const rusherOf = (name, ...lines) =>
    one(play('Rush', `${name} run for 3 yds to the Riv 33`, FIRST, at(2, 7, 67)), { lines }).rusherId;

  it('are told from namesakes by their part in the box score, and else are unknown', () => {
    const [jo, jim] = [
      ['rushing', '21', 'Jo Smith', 1],
      ['rushing', '22', 'Jim Smith', 1],
    ];
    expect(rusherOf('J.Smith', jo, jim)).toBeNull();
    expect(rusherOf('Ji.Smith', jo, jim)).toBe('22');
    expect(rusherOf('J.Smith', jo, ['receiving', '22', 'Jim Smith', 1])).toBe('21');
    expect(rusherOf('TEAM', jo)).toBeNull();
    expect(rusherOf('Al Jones', jo)).toBeNull();
  });

  it('may have another form of their name, if they did about as much', () => {
    expect(rusherOf('Micale Smith', ['rushing', '21', 'Malik Smith', 1])).toBe('21');
    expect(rusherOf('Micale Smith', ['rushing', '21', 'Malik Smith', 12])).toBeNull();
  });

  it('have the newer of two ids', () => {
    expect(rusherOf('Jo Smith', ['rushing', '4500', 'Jo Smith', 1], ['rushing', '550', 'Jo Smith', 1])).toBe(
      '4500',
    );
  });

  it("do not include a target who only shares a team-mate's family name", () => {
    const thrown = play(
      'Pass Incompletion',
      'Bo Passer pass incomplete to Al Catcher-Hands',
      FIRST,
      at(2, 10, 70),
    );
    expect(one(thrown)).toMatchObject({
      passerId: PASSER,
      receiverId: null,
      yardsGained: 0,
      isCompletion: false,
    });
  });

  it('include the passer of a bare interception line, if only one is charged with it', () => {
    const returned = play(
      'Interception Return Touchdown',
      'Al Back 30 Yd Interception Return (Cy Kicker Kick)',
      FIRST,
      SCORED,
      { scoringPlay: true },
    );
    const withBackup = (thrown) => ({
      lines: [
        ['passing', PASSER, 'Bo Passer', 9, 1],
        ['passing', '14', 'Cal Backup', 2, thrown],
      ],
    });
    expect(one(returned, withBackup(0))).toMatchObject({
      passerId: PASSER,
      isInterception: true,
      offensePoints: -7,
    });
    expect(one(returned, withBackup(1)).passerId).toBeNull();
  });

  it("come from the core API's participants, which also teach a name", () => {
    const participants = [
      { type: 'passer', athlete: { id: PASSER } },
      { type: 'receiver', athlete: { id: RECEIVER } },
    ];
    const plays = readCorePlays([
      play(
        'Pass Reception',
        'B.Passer pass short left to J.Hands to RIV 36 for 6 yards.',
        FIRST,
        at(2, 4, 64),
        { participants },
      ),
      play(
        'Pass Interception Return',
        'B.Passer pass deep left intended for J.Hands INTERCEPTED by A.Back at ALD 30.',
        at(2, 4, 64),
        at(1, 10, 70, AWAY),
      ),
    ]);
    expect(plays).toMatchObject(Array(2).fill({ passerId: PASSER, receiverId: RECEIVER }));
  });
});

describe('the yards of a play', () => {
  const LOST = (toGoal) => at(1, 10, 100 - toGoal, AWAY);

  it.each([
    [-3, 'Rush', 'Ed St. Runner run for 3 yds to the Riv 27', at(2, 13, 73), 3],
    [-7, 'Sack', 'Bo Passer sacked by Al Back for 0 yards to the Riv 23', at(2, 17, 77), 0],
    [4, 'Pass Reception', 'Bo Passer pass complete to Al Hands', at(2, 6, 66), 0],
    [
      -2,
      'Rush',
      '(00:01) [SG] Kneel down by PASSER, Bo at RIV28 (team loss of 2), clock 00:00.',
      at(2, 12, 72),
      0,
    ],
    [
      4,
      'Rush',
      'Ed Runner run for 4 yds to the Riv 34 ALDER Penalty, Personal Foul (15 Yards) to the Riv 49 for a 1ST down',
      at(1, 10, 51),
      19,
    ],
    [
      8,
      'Rush',
      'Ed Runner run for 70 yds RIVERTON Penalty, Offensive Holding (-10 Yards) to the Riv 28',
      at(1, 12, 72),
      60,
    ],
    [
      4,
      'Rush',
      'E.Runner left guard to RIV 40 for 10 yards (A.Back). PENALTY on RIV-T.Guard, Offensive Holding, 10 yards, enforced at RIV 34.',
      at(1, 16, 76),
      -6,
    ],
    [
      14,
      'Penalty',
      'RUNNER, Ed rush to the left for a gain of 14 yards to the RIV44. PENALTY ALD Personal Foul enforced 15 yards from the RIV44 to the ALD41. NO PLAY.',
      at(1, 10, 41),
      15,
    ],
    [
      0,
      'Pass Incompletion',
      'B.Passer pass incomplete. PENALTY on RIV-B.Passer, Intentional Grounding, 11 yards, enforced at RIV 30.',
      at(2, 21, 81),
      -11,
    ],
    [
      0,
      'Pass Interception Return',
      'Bo Passer pass intercepted Al Back return for 25 yds to the Riv 20',
      LOST(80),
      25,
    ],
    [
      11,
      'Fumble Recovery (Opponent)',
      'B.Passer pass short left to A.Hands to RIV 44 for 14 yards. FUMBLES (A.Back), RECOVERED by ALD-C.Back at RIV 41. C.Back to RIV 11 for 30 yards.',
      LOST(89),
      30,
    ],
    [
      -4,
      'Fumble Recovery (Own)',
      'Ed Runner run for 1 yd to the Riv 26 Ed Runner fumbled, recovered by Riv Bo Passer',
      at(2, 14, 74),
      1,
    ],
    [
      19,
      'Pass Reception',
      'B.Passer pass short right to A.Hands to RIV 33 for 3 yards. Lateral to E.Runner to RIV 49 for 16 yards.',
      at(1, 10, 51),
      3,
    ],
    [
      69,
      'Pass Reception',
      'B.Passer pass deep right to A.Hands for 70 yards, TOUCHDOWN. The play was REVERSED. B.Passer pass deep right to A.Hands to ALD 1 for 69 yards.',
      at(1, 1, 1),
      69,
    ],
    [
      18,
      'Pass Incompletion',
      'pass incomplete for a 1ST down to Al Hands for 18 yds to the Riv 48 for a 1ST down',
      at(1, 10, 52),
      18,
    ],
    [null, 'Rush', undefined, SCORED, 0],
  ])('are %s on a %s: "%s"', (yardsGained, type, text, end, statYardage) => {
    expect(one(play(type, text, FIRST, end, { statYardage }))).toMatchObject({
      yardsGained,
      yards: statYardage,
    });
  });
});

describe('what happened on a play', () => {
  it('follows from its corrected yards', () => {
    const loss = one(
      play('Rush', 'Ed St. Runner run for 3 yds to the Riv 27', at(3, 1, 70), at(4, 4, 73), {
        statYardage: 3,
      }),
    );
    expect(loss).toMatchObject({ rusherId: RUSHER, isSuccess: false, isFirstDown: false, isDropback: false });
    const gain = one(play('Rush', 'Ed St. Runner run for 3 yds to the Riv 33', at(3, 1, 70), at(1, 10, 67)));
    expect(gain).toMatchObject({ isSuccess: true, isFirstDown: true });
  });

  it.each([
    ['Fumble Return Touchdown', 'Al Back 24 Yd Fumble Return (Cy Kicker Kick)', FIRST, -6, -7],
    ['Safety', 'Ed St. Runner run for 2 yds for a SAFETY', at(1, 10, 98), -2, -2],
  ])("gives a %s's points to the defence", (type, text, start, yardsGained, offensePoints) => {
    const read = one(
      play(type, text, start, { ...SCORED, team: { id: AWAY } }, { scoringPlay: true, statYardage: 24 }),
    );
    expect(read).toMatchObject({ yardsGained, offensePoints, isSuccess: false, isFirstDown: false });
    expect(read).toMatchObject({ isFumbleLost: offensePoints === -7, isTouchdown: offensePoints === -7 });
    expect(read.epa).toBeCloseTo(offensePoints - read.expectedPoints, 2);
  });

  it('finds a lost fumble that ESPN does not name, and not in a failed fourth down', () => {
    const isLostOn = (down) =>
      readSummary([
        play(
          'Sack',
          'Bo Passer sacked for a loss of 3 yards to the Riv 27',
          at(down, 5, 70),
          at(1, 10, 27, AWAY),
        ),
        play('Rush', 'Al Back run for 1 yd', at(1, 10, 27, AWAY), at(2, 9, 26, AWAY)),
      ]).plays[0].isFumbleLost;
    expect([3, 4].map(isLostOn)).toEqual([true, false]);
  });

  it.each([
    [
      'Rush',
      'E.Runner right end to RIV 36 for 6 yards. PENALTY on RIV-T.Guard, Offensive Holding, 10 yards, enforced at RIV 30 - No Play.',
      at(1, 20, 80),
    ],
    [
      'Pass Reception',
      'B.Passer pass deep right to J.Hands for 70 yards, TOUCHDOWN NULLIFIED by Penalty. PENALTY on RIV, Illegal Shift, 5 yards, enforced at RIV 30 - No Play.',
      at(1, 15, 75),
    ],
    [
      'Pass Incompletion',
      'Bo Passer pass incomplete for a 1ST down ALDER Penalty, Defensive pass interference (Al Back) to the Riv 45 for a 1ST down',
      at(1, 10, 55),
    ],
  ])('is a penalty when one wiped out a %s', (type, text, end) => {
    expect(one(play(type, text, FIRST, end))).toMatchObject({
      kind: 'penalty',
      cleanDown: 1,
      yardsGained: null,
      passerId: null,
      rusherId: null,
      isSuccess: null,
      isDropback: false,
      isFirstDown: end.distance === 10,
    });
  });

  it.each([
    [
      'Rush',
      'B.Passer scrambles left end to RIV 33 for 3 yards.',
      { rusherId: PASSER, isDropback: true, isKneel: false },
    ],
    [
      'Rush',
      'B.Passer kneels to RIV 29 for -1 yards.',
      { rusherId: PASSER, isDropback: false, isKneel: true },
    ],
    [
      'Pass Incompletion',
      'B.Passer spiked the ball to stop the clock.',
      { passerId: PASSER, isDropback: false },
    ],
  ])('tells dropbacks from the rest: %s, "%s"', (type, text, expected) => {
    expect(one(play(type, text, FIRST, at(2, 10, 70)), { sport: 'FootballNfl' })).toMatchObject(expected);
  });
});

describe("a game's plays", () => {
  const run = (start, end, more) =>
    play('Rush', `Ed St. Runner run for ${start.yardsToEndzone - end.yardsToEndzone} yds`, start, end, more);
  const column = (plays, name) => readSummary(plays).plays.map((each) => each[name]);

  it('take the spot that their neighbours bear out', () => {
    const plays = [
      run(FIRST, at(2, 7, 67)),
      play(
        'Pass Incompletion',
        'B.Passer pass incomplete.',
        { ...at(2, 7, 67), yardsToEndzone: 20 },
        at(3, 7, 67),
      ),
      run({ ...at(3, 7, 67), yardLine: 67 }, at(4, 5, 65)),
    ];
    expect(column(plays, 'yardsToGoal')).toEqual([70, 67, 67]);
    expect(column(plays, 'yardsToEndzone')).toEqual([70, 20, 67]);
  });

  it('are put in order when overtime is listed first', () => {
    const winner = {
      period: { number: 5 },
      sequenceNumber: '9',
      scoringPlay: true,
      homeScore: 6,
      awayScore: 0,
    };
    const plays = [
      play('Rushing Touchdown', 'Ed St. Runner 24 Yd Run', at(2, 9, 24), SCORED, winner),
      run(FIRST, at(2, 7, 67)),
      run(at(1, 10, 25), at(2, 9, 24), { period: { number: 5 } }),
    ];
    expect(column(plays, 'id')).toEqual(['701', '702', '700']);
    expect(column(plays, 'scoreDifference')).toEqual([0, 0, 0]);
  });

  it('do not take a score that is listed too early', () => {
    const early = { homeScore: 7, awayScore: 0 };
    const plays = [
      run(FIRST, at(2, 7, 67), early),
      run(at(2, 7, 67), at(3, 4, 64), early),
      play('Rushing Touchdown', 'Ed St. Runner 64 Yd Run (Al Kicker Kick)', at(3, 4, 64), SCORED, {
        ...early,
        scoringPlay: true,
      }),
      run(at(1, 10, 75, AWAY), at(2, 9, 74, AWAY), { homeScore: 0, awayScore: 0 }),
    ];
    expect(column(plays, 'scoreDifference')).toEqual([0, 0, 0, -7]);
  });

  it('are marked when their clock has not moved since the last play', () => {
    const clock = { clock: { value: 500 } };
    const plays = [
      run(FIRST, at(2, 7, 67), clock),
      run(at(2, 7, 67), at(3, 4, 64), clock),
      run(at(3, 4, 64), at(4, 1, 61), { clock: { value: 440 } }),
    ];
    expect(column(plays, 'isClockStale')).toEqual([false, true, false]);
  });

  it('count once when one is listed again in other words', () => {
    const thrown = (text) => play('Pass Incompletion', text, FIRST, at(2, 10, 70));
    expect(column([thrown('pass incomplete'), thrown('Bo Passer pass incomplete')], 'kind')).toEqual([
      'repeat',
      'pass',
    ]);
  });

  it.each([
    ['TOUCHDOWN', 'touchdown'],
    ['MISSED FG', 'missed_field_goal'],
    ['Blocked FG', 'missed_field_goal'],
    ['Fumble Return Touchdown', 'fumble_touchdown'],
    ['FUMBLE TD', 'fumble_touchdown'],
    ['End of 4th Quarter', 'end_of_game'],
    ['Possession (For OT Drives)', null],
  ])('end a drive whose result is "%s" with %s', (result, outcome) => {
    expect(readSummary([run(FIRST, at(2, 7, 67))], { result }).drives).toMatchObject([{ result, outcome }]);
  });
});
