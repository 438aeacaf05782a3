import { dayInZone } from '@sluice/platform/text';
import type { Story } from './copy.js';

/** A row of a user's corpus. It has no page, so its copy is these fields, as JSON. */
export interface CorpusStory extends Pick<
  Story,
  'title' | 'authors' | 'byline' | 'text' | 'language' | 'sections' | 'tags'
> {
  publishedAt: string | null;
  /** The day, if the row says which it was at the outlet. */
  publishedOn: string | null;
}

export function readCorpusCopy(body: Buffer, timeZone = 'UTC'): Story {
  const row = JSON.parse(body.toString()) as CorpusStory;
  const publishedAt = row.publishedAt === null ? null : new Date(row.publishedAt);
  const publishedOn = row.publishedOn ?? (publishedAt && dayInZone(publishedAt, timeZone));
  return { ...row, publishedAt, publishedOn, canonicalUrl: null, nextPageUrl: null, cutShort: null };
}
