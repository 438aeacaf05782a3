import { type ArticleSummary, EXPORT_FORMATS } from '@sluice/contracts';
import { download, type Json, query } from '../data/api.js';
import { navigate, type Params, route, submitFilters } from '../data/route.js';
import { useLive } from '../data/use-live.js';
import { Action } from '../parts/actions.js';
import { Card, PageHeader } from '../parts/basics.js';
import { FilterForm, Input } from '../parts/fields.js';
import { plural } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';
import { DatasetSelect } from '../research/dataset-select.js';
import { ArticleBadges, Byline } from './article-facts.js';
import { DateFields, FilterFields } from './filter-fields.js';
import { TopicsChart } from './topics-chart.js';

function Filters({ filters }: { filters: Params }) {
  return (
    <FilterForm label="Search" onFilter={(values) => navigate(`articles${query(values)}`)}>
      <Input name="q" label="Words" value={filters.q} type="search" />
      <DatasetSelect value={filters.dataset} any="Any" />
      <DateFields {...filters} />
      <FilterFields filters={filters} />
    </FilterForm>
  );
}

function Total({ filters }: { filters: Params }) {
  const { data } = useLive<{ total: number }>(`articles/count${query(filters)}`, 15_000);
  return <span role="status">{data && plural(data.total, 'article')}</span>;
}

function Results({ filters, cursor }: { filters: Params; cursor?: string }) {
  const articles = useLive<{ items: ArticleSummary[]; nextCursor: string | null }>(
    `articles${query({ ...filters, cursor, limit: 20 })}`,
    5000,
  );
  const result = (article: Json<ArticleSummary>) => (
    <li key={article.id}>
      <a href={`#/articles/${article.id}`}>{article.title ?? article.url}</a>
      <p class="excerpt">{article.excerpt}</p>
      <p class="muted">
        <Byline {...article} /> <ArticleBadges {...article} />
      </p>
    </li>
  );
  const empty = query(filters) ? (
    <Empty title="No article matches">
      <a href="#/articles">Clear the filters</a>
    </Empty>
  ) : (
    <Empty title="No articles yet">
      They appear here once a <a href="#/datasets">dataset</a> has run.
    </Empty>
  );
  return (
    <Loaded from={articles}>
      {({ items, nextCursor }) => (
        <>
          {items.length > 0 ? <ol class="results">{items.map(result)}</ol> : empty}
          <nav class="pager" aria-label="Pages">
            {cursor && (
              <a class="button" href={`#/articles${query(filters)}`}>
                Newest
              </a>
            )}
            {nextCursor && (
              <a class="button" href={`#/articles${query({ ...filters, cursor: nextCursor })}`}>
                Older
              </a>
            )}
          </nav>
        </>
      )}
    </Loaded>
  );
}

export function ArticlesPage() {
  const { cursor, interval = 'day', ...filters } = route.use().params;
  const exportAs = (format: string) => () =>
    download(
      `articles/export${query({ ...submitFilters(), format })}`,
      `articles.${format === 'warc' ? 'warc.gz' : format}`,
    );
  return (
    <>
      <PageHeader title="Articles">
        <a class="button" href={`#/coding${query({ dataset: filters.dataset })}`}>
          Code a sample
        </a>
        {EXPORT_FORMATS.map((format) => (
          <Action run={exportAs(format)}>{`Export ${format.toUpperCase()}`}</Action>
        ))}
      </PageHeader>
      <Card title="Filters">
        <Filters key={query(filters)} filters={filters} />
      </Card>
      <TopicsChart filters={filters} interval={interval} />
      <Card title="Results" actions={<Total filters={filters} />}>
        <Results filters={filters} cursor={cursor} />
      </Card>
    </>
  );
}
