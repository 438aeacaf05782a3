import { addressIn } from '@sluice/seasons/espn';
import { gameOf } from './games.js';
import { needsContest, type Parser } from './projection.js';

export const parseDrives: Parser = (collection, own) => {
  const drives = collection.list('items').filter((drive) => drive.key('id'));
  const embedded = drives.flatMap((drive) =>
    drive.list('plays', 'items').map((play) => ({ play, driveId: drive.key('id') })),
  );
  const rows = gameOf(own.sport).readPlays({ own, plays: embedded, drives });
  const listedPlays = drives.reduce((count, drive) => count + (drive.integer('plays', 'count') ?? 0), 0);
  // When the drives do not embed every play, the game's own list is the source instead.
  const hasAllPlays =
    rows.plays.length > 0 && embedded.filter(({ play }) => play.at('id').exists).length >= listedPlays;
  const scope = { contestId: own.ids.event };
  return {
    rows: hasAllPlays ? rows : { drives: rows.drives ?? [] },
    replaces: { drives: scope, ...(hasAllPlays && { plays: scope }) },
    needs: needsContest(own),
    children: hasAllPlays ? [] : [addressIn(own.sport, own.path.replace(/drives$/, 'plays'))],
  };
};

export const parsePlays: Parser = (collection, own) => {
  const listed = collection.list('items').map((play) => ({ play, driveId: play.linkedId('drive') }));
  const { plays } = gameOf(own.sport).readPlays({ own, plays: listed, drives: [] });
  return { rows: { plays }, replaces: { plays: { contestId: own.ids.event } }, needs: needsContest(own) };
};
