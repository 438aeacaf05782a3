import { UsageError } from '@sluice/platform/errors';
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { checkList } from '../checks.js';
import { found } from './gaps.js';
import type { ListedGame, SummaryHeader } from './site/scoreboard-document.js';

/**
 * ESPN answers `…/score` with `…/scores/1`, and `…/statistics` with `…/statistics/0`. In the site API the query is
 * part of a document's address.
 */
function keyOf({ pathname, searchParams }: URL): string {
  const path = pathname
    .replace(/\/$/, '')
    .replace(/\/score$/, '/scores/1')
    .replace(/\/statistics$/, '/statistics/0');
  const query = path.startsWith('/apis/') ? ['event', 'dates', 'seasontype', 'week', 'groups'] : [];
  return [path, ...query.map((name) => searchParams.get(name))].join(' ');
}

/** Captured documents, served byte for byte in place of the generated ones. Each is read when it is asked for. */
export class Overlay {
  private readonly filesByKey = new Map<string, Map<number, string>>();
  private readonly games = new Map<string, ListedGame & { leaguePath: string }>();

  /** Reads `manifest.json` in `directory`: a list of `{file, path}`. Entries with no path are skipped. */
  static async load(directory: string): Promise<Overlay> {
    const overlay = new Overlay();
    try {
      const text = await readFile(join(directory, 'manifest.json'), 'utf8');
      for (const entry of checkList('manifest.json', JSON.parse(text.trimStart()))) {
        const { file, path } = entry as { file?: unknown; path?: unknown };
        if (typeof path !== 'string' || !path) continue;
        if (typeof file !== 'string') throw new Error(`the entry for ${path} names no file`);
        await overlay.add(new URL(path, 'http://espn.invalid'), join(directory, file));
      }
    } catch (cause) {
      throw new UsageError(`Cannot read the ESPN documents in ${directory}`, { cause });
    }
    return overlay;
  }

  /** A page that was not captured is a 404: a generated one would not belong with the others. */
  find(url: URL, page: number): Buffer | undefined {
    const pages = this.filesByKey.get(keyOf(url));
    return pages && readFileSync(found(pages.get(page)));
  }

  /** The games of a league's season whose summaries were captured. */
  gamesOf(leaguePath: string, year: number): ListedGame[] {
    return [...this.games.values()].filter(
      (game) => game.leaguePath === leaguePath && game.header.season.year === year,
    );
  }

  private async add(url: URL, file: string): Promise<void> {
    const key = keyOf(url);
    const body = await readFile(file, 'utf8');
    const pages = this.filesByKey.get(key) ?? new Map<number, string>();
    this.filesByKey.set(key, pages.set(Number(url.searchParams.get('page') ?? 1), file));
    if (!url.pathname.endsWith('/summary')) return;
    try {
      const { header, gameInfo } = JSON.parse(body.trimStart()) as {
        header: SummaryHeader;
        gameInfo?: { venue?: unknown };
      };
      if (header.season.year && Date.parse(header.competitions[0].date))
        this.games.set(key, {
          leaguePath: url.pathname.replace(/\/summary$/, ''),
          header,
          venue: gameInfo?.venue,
        });
    } catch {
      // A damaged summary is served as it is, and is on no scoreboard.
    }
  }
}
