import { addressIn, summaryAddress } from '@sluice/seasons/espn';
import { projectDocument } from '@sluice/seasons/parsers';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../../support/cli.js';

const ESPN = path.join(ROOT, '../shared/espn');
const read = (...parts) => readFileSync(path.join(ESPN, ...parts), 'utf8');
const letters = (name) => (name ?? '').toLowerCase().replace(/[^a-z]/g, '');
const share = (items, holds) => items.filter(holds).length / items.length;

describe.runIf(existsSync(ESPN))("ESPN's real football plays", () => {
  it("agree with the NFL's own account", () => {
    const games = readdirSync(path.join(ESPN, 'league-documents/nfl')).map(
      (file) =>
        projectDocument(
          summaryAddress('FootballNfl', /\d+/.exec(file)[0]),
          read('league-documents/nfl', file),
        ).rows,
    );
    const plays = new Map(games.flatMap((game) => game.plays).map((play) => [play.id, play]));
    const names = new Map(
      games.flatMap((game) => game.athletes).map(({ id, displayName }) => [id, displayName]),
    );
    const snaps = read('truth/nfl-snaps.csv')
      .trim()
      .split(/\r?\n/)
      .slice(1)
      .map((line) => line.split(','));
    const situationOf = (play) =>
      [play.cleanDown, play.cleanDistance, play.yardsToGoal, Number(play.kind === 'penalty')].join();
    expect(
      share(snaps, ([id, ...theirs]) => situationOf(plays.get(id)) === theirs.slice(0, 4).join()),
    ).toBeGreaterThan(0.995);
    const counted = snaps.filter((snap) => snap[4] === '0');
    expect(share(counted, (snap) => plays.get(snap[0]).yardsGained === Number(snap[5]))).toBeGreaterThan(
      0.995,
    );
    for (const [index, role] of ['passerId', 'rusherId', 'receiverId'].entries()) {
      const isNamed = (snap) =>
        letters(names.get(plays.get(snap[0])[role])).includes(letters(snap[6 + index].replace(/^\w+\./, '')));
      expect(
        share(
          counted.filter((snap) => snap[6 + index]),
          isNamed,
        ),
        role,
      ).toBeGreaterThan(0.99);
    }
  });

  it.each([
    ['FootballNcaa', '401628334', 'documents/ncaa-football/drives-index.json', 'ncaa'],
    ['FootballNfl', '401547417', 'more-documents/nfl/events-401547417-drives.json', 'nfl'],
  ])('of %s read the same from the core API as from a summary', (sport, game, drives, folder) => {
    const reading = (address, json) =>
      projectDocument(address, json).rows.plays.map(
        ({
          id,
          kind,
          yardsToGoal,
          yardsGained,
          passerId,
          rusherId,
          receiverId,
          isCompletion,
          isFirstDown,
        }) => ({
          id,
          kind,
          yardsToGoal,
          yardsGained,
          passerId,
          rusherId,
          isFirstDown,
          catcherId: isCompletion && receiverId,
        }),
      );
    expect(reading(addressIn(sport, `/events/${game}/competitions/${game}/drives`), read(drives))).toEqual(
      reading(summaryAddress(sport, game), read('site-documents', folder, `summary-${game}.json`)),
    );
  });
});
