import type { CopyKind, LinkCopy } from '@sluice/contracts';
import { type Json, query } from '../data/api.js';
import { Badge, Time } from '../parts/basics.js';
import { words } from '../parts/format.js';

const KINDS: Record<CopyKind, string> = {
  live: 'The live page',
  browser: 'The live page, drawn by a browser',
  warc: 'A WARC file',
  wayback: 'The Wayback Machine',
  commoncrawl: 'Common Crawl',
  api: "The outlet's API",
  feed: "The outlet's feed",
  corpus: 'An imported corpus',
};

/** Where each of a link's copies came from, and what it was judged to be. */
export function CopyList({ linkId, copies }: { linkId: number; copies: Json<LinkCopy>[] }) {
  return (
    <>
      {copies.map(({ id, kind, pageNumber, fetchedAt, location, verdict, reason }) => (
        <p key={id} class="copy">
          <a href={`#/links/${linkId}${query({ copy: id })}`}>
            {KINDS[kind]}
            {pageNumber > 1 && `, page ${pageNumber}`}
          </a>{' '}
          <Badge tone={id === null ? 'good' : 'plain'}>
            {id === null ? 'In use' : words(verdict ?? 'not read')}
          </Badge>{' '}
          <span class="muted">
            <Time at={fetchedAt} />
            {[location, reason].map((text) => text && ` · ${text}`)}
          </span>
        </p>
      ))}
    </>
  );
}
