import { EXPORT_FORMATS, LOCALITIES, ORIGINALITIES, TOPIC_LABELS } from '@sluice/contracts';
import type { ArticleSummary } from '@sluice/news/corpus';
import type { DatasetReport } from '@sluice/news/datasets';
import { download, type Json, query } from '../data/api.js';
import { navigate, route } from '../data/route.js';
import { useLive } from '../data/use-live.js';
import { Action } from '../parts/actions.js';
import { Card, Field, PageHeader } from '../parts/basics.js';
import { Empty, Loaded } from '../parts/states.js';
import { ArticleBadges, Byline } from './article-facts.js';
import { TopicsChart } from './topics-chart.js';

type Filters = Record<string, string | undefined>;

function FilterForm({ filters }: { filters: Filters }) {
  const datasets =
    useLive<{ items: DatasetReport[] }>('datasets', 60_000).data?.items.map(({ slug }) => slug) ?? [];
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    navigate(
      `articles${query(Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement)) as Filters)}`,
    );
  };
  const input = (name: string, label: string, type: 'text' | 'search' | 'date' = 'text') => (
    <Field label={label}>
      <input name={name} type={type as 'text'} defaultValue={filters[name]} />
    </Field>
  );
  const select = (name: string, label: string, choices: readonly string[]) => (
    <Field label={label}>
      <select name={name}>
        <option value="">Any</option>
        {choices.map((choice) => (
          <option key={choice} selected={choice === filters[name]}>
            {choice}
          </option>
        ))}
      </select>
    </Field>
  );
  return (
    <form class="form" role="search" onSubmit={onSubmit}>
      {input('q', 'Words', 'search')}
      {select('dataset', 'Dataset', datasets)}
      {select('label', 'Topic', TOPIC_LABELS)}
      {select('originality', 'Originality', ORIGINALITIES)}
      {select('locality', 'Place', LOCALITIES)}
      {input('author', 'Author')}
      {input('source', 'Outlet host')}
      {input('entity', 'Name mentioned')}
      {input('from', 'From', 'date')}
      {input('to', 'To', 'date')}
      <button class="primary">Search</button>
    </form>
  );
}

function Results({ filters, cursor }: { filters: Filters; cursor?: string }) {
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
  const { cursor, ...filters } = route.use().params;
  const downloadReport = () => {
    const { dataset, from, to } = filters;
    return download(`report${query({ dataset, from, to, format: 'html' })}`, `${dataset}.html`).then(
      () => 'The report is downloading.',
    );
  };
  const exportAs = (format: string) => () =>
    download(`articles/export${query({ ...filters, format })}`, `articles.${format}`).then(
      () => 'The export is downloading.',
    );
  return (
    <>
      <PageHeader title="Articles">
        {filters.dataset && <Action run={downloadReport}>Report</Action>}
        {EXPORT_FORMATS.map((format) => (
          <Action run={exportAs(format)}>{`Export ${format.toUpperCase()}`}</Action>
        ))}
      </PageHeader>
      <Card title="Filters">
        <FilterForm key={query(filters)} filters={filters} />
      </Card>
      <TopicsChart filters={filters} />
      <Card title="Results">
        <Results filters={filters} cursor={cursor} />
      </Card>
    </>
  );
}
