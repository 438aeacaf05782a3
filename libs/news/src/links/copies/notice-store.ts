import { type Sql, storableJson } from '@sluice/platform/database';
import type { Link } from '../link.entity.js';
import type { Doubt } from './copy.js';
import { hashOf, storyName } from './story-identity.js';

/** A page is a notice when links to so many stories have given it. One with a date or an author needs more. */
const STORIES_FOR_A_NOTICE = { unsigned: 2, any: 3 };

export interface Notice {
  source: string;
  hash: number;
  /** The links that have given it and have an article, which may be made of it. */
  extractedLinkIds: number[];
}

export const NOTICE_REASON = 'the site gives this same page for other links too';

/** Notes that links have given doubtful pages, and returns those of the pages that are thereby known to be notices. */
export async function noteSightings(
  sql: Sql,
  seen: { link: Pick<Link, 'id' | 'source' | 'url'>; doubt: Doubt }[],
): Promise<Notice[]> {
  if (seen.length === 0) return [];
  const rows = storableJson(
    seen.map(({ link: { id, source, url }, doubt }) => ({
      id,
      source,
      linkName: hashOf(storyName(url)),
      ...doubt,
    })),
  );
  const given =
    'json_to_recordset($1) given (source text, hash bigint, id bigint, "linkName" bigint, "pageName" bigint)';
  await sql.query(`INSERT INTO notice_sightings SELECT * FROM ${given} ON CONFLICT DO NOTHING`, [rows]);
  return sql.query<Notice>(
    `SELECT seen.source, hash, coalesce(json_agg(link.id) FILTER (WHERE status = 'extracted'), '[]') AS "extractedLinkIds"
     FROM notice_sightings seen JOIN candidate_links link ON link.id = candidate_link_id
     WHERE (seen.source, hash) IN (SELECT source, hash FROM ${given})
     GROUP BY 1, 2 HAVING count(DISTINCT page_name) >= $2 OR count(DISTINCT link_name) >= $3`,
    [rows, STORIES_FOR_A_NOTICE.unsigned, STORIES_FOR_A_NOTICE.any],
  );
}
