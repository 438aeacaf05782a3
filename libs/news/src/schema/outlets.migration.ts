import { SqlMigration } from '@sluice/platform/database';

/** Cause codes, kept pages, sections, recipes, and what each outlet's listings reach. */
export class OutletsMigration extends SqlMigration {
  readonly name = 'Outlets1799200000001';

  protected readonly script = `
    ALTER TABLE datasets ADD COLUMN keep_rejected_days integer;

    ALTER TABLE sources
      ADD COLUMN time_zone text,
      ADD COLUMN recipe jsonb,
      ADD COLUMN other_hosts text[] NOT NULL DEFAULT '{}',
      ADD COLUMN moved_to text,
      ADD COLUMN moved_at timestamptz,
      ADD COLUMN blocked_listings jsonb NOT NULL DEFAULT '{}',
      ADD COLUMN listed_from timestamptz,
      ADD COLUMN listed_until timestamptz,
      ADD COLUMN discovery_failing_since timestamptz,
      ADD COLUMN discovery_cause text CHECK (discovery_cause IN (
        'no_such_host', 'connection_refused', 'unreachable', 'missing', 'forbidden', 'blocked', 'robots',
        'refused_address', 'needs_javascript', 'no_links'));
    UPDATE sources SET discovery_cause = 'unreachable', discovery_failing_since = last_discovered_at
    WHERE discovery_error IS NOT NULL;
    UPDATE sources SET other_hosts = used.hosts FROM (
      SELECT source, array_agg(DISTINCT fetch_host) AS hosts FROM candidate_links
      WHERE fetch_host <> source AND status IN ('discovered', 'article', 'extracted') GROUP BY source) used
    WHERE used.source = sources.host;
    CREATE INDEX sources_site ON sources (split_part(host, '/', 1));

    ALTER TABLE dataset_sources
      ADD COLUMN own_name text,
      ADD COLUMN paused_at timestamptz,
      ADD COLUMN links_left integer NOT NULL DEFAULT 0,
      ADD COLUMN discovery_warnings text[] NOT NULL DEFAULT '{}';

    UPDATE dataset_sources SET correlation_id = gen_random_uuid() WHERE discovery_due_at IS NOT NULL AND correlation_id IS NULL;

    ALTER TABLE candidate_links
      ADD COLUMN cause text,
      ADD COLUMN is_imported boolean NOT NULL DEFAULT false,
      ADD COLUMN cookies text,
      ADD COLUMN answer_hash bigint,
      ADD COLUMN story_hash bigint;
    UPDATE candidate_links SET cause = CASE
        WHEN status = 'article' THEN 'failed'
        WHEN status = 'paywalled' THEN 'paywall'
        WHEN status = '404' THEN 'missing'
        WHEN status = '403' THEN CASE WHEN reason LIKE '%paywall' THEN 'paywall' ELSE 'forbidden' END
        WHEN duplicate_of IS NOT NULL THEN 'duplicate'
        WHEN reason LIKE '%SLUICE_ALLOW_PRIVATE_HOSTS%' THEN 'refused_address'
        WHEN fetched_at IS NULL THEN 'url_rule'
        WHEN reason LIKE 'robots.txt%' THEN 'robots'
        WHEN reason LIKE 'HTTP %' THEN 'http_error'
        WHEN reason LIKE 'not HTML%' THEN 'not_html'
        WHEN reason LIKE '%redirects%' THEN 'bad_redirect'
        WHEN reason LIKE '%the limit of%' THEN 'too_large'
        WHEN reason LIKE '%JavaScript%' OR reason LIKE '%is a script%' THEN 'needs_javascript'
        ELSE 'no_story' END
    WHERE status IN ('not_article', 'paywalled', '404', '403') OR (status = 'article' AND attempts > 0);
    UPDATE candidate_links SET is_imported = true
    WHERE status <> 'extracted' AND source IN (SELECT host FROM sources WHERE last_discovered_at IS NULL);
    ALTER TABLE candidate_links
      -- Not valid: a status that someone has set by hand stays as it is.
      ADD CONSTRAINT candidate_links_status CHECK (status IN (
        'discovered', 'article', 'not_article', 'extracted', 'paywalled', '404', '403')) NOT VALID,
      ADD CONSTRAINT candidate_links_cause CHECK (cause IN (
        'failed', 'outage', 'postponed', 'blocked', 'stored', 'url_rule', 'recipe', 'robots', 'refused_address',
        'duplicate', 'offsite', 'bad_redirect', 'not_html', 'no_story', 'needs_javascript', 'needs_consent',
        'too_large', 'http_error', 'paywall', 'missing', 'forbidden', 'in_archive', 'no_capture', 'excluded'));
    CREATE INDEX candidate_links_fetched ON candidate_links (source, fetched_at) WHERE fetched_at IS NOT NULL;
    CREATE INDEX candidate_links_story ON candidate_links (story_hash) WHERE story_hash IS NOT NULL;

    ALTER TABLE site_paragraphs ADD FOREIGN KEY (source) REFERENCES sources (host) ON DELETE CASCADE NOT VALID;

    CREATE TABLE link_pages (
      candidate_link_id bigint NOT NULL REFERENCES candidate_links ON DELETE CASCADE,
      page_number smallint NOT NULL,
      url text NOT NULL,
      http_status smallint NOT NULL,
      content_type text,
      html bytea NOT NULL,
      is_unread boolean NOT NULL DEFAULT false,
      fetched_at timestamptz NOT NULL DEFAULT now(),
      PRIMARY KEY (candidate_link_id, page_number)
    );
    ALTER TABLE link_pages ALTER COLUMN html SET STORAGE EXTERNAL;
    CREATE INDEX link_pages_unread ON link_pages (candidate_link_id) WHERE is_unread;`;
}
