import { UsageError } from '@sluice/platform/errors';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { checkList } from '../checks.js';
import { NoDocument } from './gaps.js';

/** ESPN answers `…/score` with `…/scores/1`, and `…/statistics` with `…/statistics/0`. */
function ownPath(path: string): string {
  return path.replace(/\/score$/, '/scores/1').replace(/\/statistics$/, '/statistics/0');
}

/** Captured documents, served byte for byte in place of the generated ones. */
export class Overlay {
  private readonly pagesByPath = new Map<string, Map<number, Buffer>>();

  /** Reads `manifest.json` in `directory`: a list of `{file, path}`. Entries with no path are skipped. */
  static async load(directory: string): Promise<Overlay> {
    const overlay = new Overlay();
    try {
      const text = await readFile(join(directory, 'manifest.json'), 'utf8');
      for (const entry of checkList('manifest.json', JSON.parse(text.trimStart()))) {
        const { file, path } = entry as { file?: unknown; path?: unknown };
        if (typeof path !== 'string' || !path) continue;
        if (typeof file !== 'string') throw new Error(`the entry for ${path} names no file`);
        overlay.add(new URL(path, 'http://espn.invalid'), await readFile(join(directory, file)));
      }
    } catch (cause) {
      throw new UsageError(`Cannot read the ESPN documents in ${directory}`, { cause });
    }
    return overlay;
  }

  /** A page that was not captured is a 404: a generated one would not belong with the others. */
  find(path: string, page: number): Buffer | undefined {
    const pages = this.pagesByPath.get(ownPath(path));
    if (pages && !pages.has(page)) throw new NoDocument(404);
    return pages?.get(page);
  }

  private add(url: URL, body: Buffer): void {
    const path = ownPath(url.pathname);
    const pages = this.pagesByPath.get(path) ?? new Map<number, Buffer>();
    this.pagesByPath.set(path, pages.set(Number(url.searchParams.get('page') ?? 1), body));
  }
}
