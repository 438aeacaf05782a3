import type { DistinctiveTerm, Trend } from '@sluice/contracts';
import type { Params } from '../data/route.js';
import { Card } from '../parts/basics.js';
import { count, percent, words } from '../parts/format.js';
import { Empty } from '../parts/states.js';
import { Table } from '../parts/table.js';
import { CountyMap } from './county-map.js';
import { articlesWith, Bar, Collection } from './research-parts.js';
import { finePercent } from './trend-chart.js';

interface Findings {
  trend: Trend;
  search: number;
  /** They include the search. */
  filters: Params;
}

function Terms({ trend, search, filters }: Findings) {
  const { terms, sampled, query } = trend.searches[search]!;
  // A search has no brackets, so a further word is added to each of its alternatives.
  const narrowed = (word: string) =>
    `${query.replace(/("[^"]*")|\sor\s/gi, (or, phrase?: string) => phrase ?? ` ${word}${or}`)} ${word}`;
  const link = ({ term, kind, share, otherShare }: DistinctiveTerm) => (
    <a
      class="button"
      href={articlesWith({ ...filters, ...(kind === 'word' ? { q: narrowed(term) } : { entity: term }) })}
      title={`In ${percent(share)} of the matches, and ${percent(otherShare)} of other stories`}
    >
      {term} <span class="muted">{percent(share)}</span>
    </a>
  );
  return (
    <Card
      title="What sets them apart"
      actions={<span class="muted">From {count(sampled)} distinct stories</span>}
    >
      {terms.length === 0 && <Empty title="No word, name or place stands out" />}
      {['word', 'name', 'place'].map((kind) => {
        const own = terms.filter((term) => term.kind === kind);
        return (
          own.length > 0 && (
            <p class="actions">
              <strong>{words(kind)}s</strong> {own.map(link)}
            </p>
          )
        );
      })}
    </Card>
  );
}

const Reprinted = ({ trend, search }: Findings) => (
  <Card title="Most reprinted">
    <Table
      rows={trend.searches[search]!.reprinted}
      keyOf={({ storyId }) => storyId}
      empty={<Empty title="No match ran in two outlets" />}
      columns={[
        [
          'Story',
          ({ storyId, title }) => (
            <a href={articlesWith({ story: String(storyId) })}>{title ?? 'Untitled'}</a>
          ),
          'wide',
        ],
        ['Outlets', ({ outlets }) => outlets, 'number'],
        [
          'First in',
          ({ firstOutlet, firstPublishedOn }) =>
            firstOutlet ? `${firstOutlet}, ${firstPublishedOn}` : 'undated',
        ],
        ['Made by', ({ originName }) => originName ?? 'unnamed'],
      ]}
    />
  </Card>
);

function Counties({ trend, search, filters }: Findings) {
  const counties = trend.counties.map(({ countyFips, county, state, stories, matches }) => {
    const { stories: value, share } = matches[search]!;
    const label = `${county}, ${state}: ${count(value)} of ${count(stories)} stories about it (${finePercent(share)})`;
    return {
      countyFips,
      state,
      value,
      label,
      href: value > 0 ? articlesWith({ ...filters, county: countyFips }) : undefined,
    };
  });
  return (
    <Card title="By the county that they are about">
      <CountyMap
        title="Map of the matches by county"
        counties={counties}
        none="No match"
        most={(most) => `Up to ${count(most)}`}
      />
    </Card>
  );
}

function Outlets({ trend, search, filters }: Findings) {
  const rows = trend.outlets
    .map((row) => ({ ...row, ...row.matches[search]! }))
    .sort((a, b) => b.stories - a.stories);
  const most = Math.max(1, rows[0]?.stories ?? 0);
  return (
    <Card title="By outlet">
      <Table
        rows={rows}
        keyOf={({ source }) => source}
        columns={[
          ['Outlet', ({ outlet }) => outlet],
          [
            'Matches',
            ({ outlet, source, stories }) => (
              <Bar name={outlet} {...{ stories, most }} href={articlesWith({ ...filters, source })} />
            ),
            'wide',
          ],
          ['Of its stories', ({ share }) => finePercent(share), 'number'],
          ['Collection', ({ collection }) => <Collection collection={collection} />],
        ]}
      />
    </Card>
  );
}

/** What there is to say of one search's matches. */
export const TrendFindings = (findings: Findings) => (
  <>
    <Terms {...findings} />
    <Reprinted {...findings} />
    <Counties {...findings} />
    <Outlets {...findings} />
  </>
);
