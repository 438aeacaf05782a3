import {
  type ArticleSummary,
  EXPORT_FORMATS,
  LOCALITIES,
  ORIGINALITIES,
  TOPIC_LABELS,
} from '@sluice/contracts';
import { download, type Json, query } from '../data/api.js';
import { navigate, type Params, route, valuesOf } from '../data/route.js';
import { useLive } from '../data/use-live.js';
import { Action } from '../parts/actions.js';
import { Card, PageHeader } from '../parts/basics.js';
import { FilterForm, Input, Select } from '../parts/fields.js';
import { plural } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';
import { DatasetSelect } from '../research/dataset-select.js';
import { ArticleBadges, Byline, withOutletDays } from './article-facts.js';
import { TopicsChart } from './topics-chart.js';

/** Filters that come by a link, and have no field of their own. */
const LINKED = {
  source: 'Outlet',
  entity: 'Name',
  author: 'Author',
  county: 'County',
  story: 'Copies of article',
  days: 'Days in',
};

function Filters({ filters }: { filters: Params }) {
  const field = (name: string, label: string) => ({ name, label, value: filters[name] });
  return (
    <FilterForm label="Search" onFilter={(values) => navigate(`articles${query(values)}`)}>
      <Input {...field('q', 'Words')} type="search" />
      <DatasetSelect value={filters.dataset} any="Any" />
      <Select
        {...field('label', 'Topic')}
        any="Any"
        choices={[...new Set([...TOPIC_LABELS, filters.label ?? TOPIC_LABELS[0]])]}
      />
      <Select {...field('originality', 'Originality')} any="Any" choices={ORIGINALITIES} />
      <Select {...field('locality', 'Reach')} any="Any" choices={LOCALITIES} />
      <Input {...field('outlet', 'Outlet')} placeholder="part of a name" />
      <Input {...field('byline', 'Author')} placeholder="part of a name" />
      <Input {...field('mentions', 'Name mentioned')} placeholder="part of a name" />
      <Input {...field('place', 'Main place')} placeholder="a town or county" />
      <Input {...field('from', 'From')} type="date" />
      <Input {...field('to', 'To')} type="date" />
      {Object.entries(LINKED).map(
        ([name, label]) =>
          filters[name] && (
            <label class="check">
              <input type="checkbox" name={name} value={filters[name]} defaultChecked /> {label}:{' '}
              {filters[name]}
            </label>
          ),
      )}
    </FilterForm>
  );
}

function Total({ filters }: { filters: Params }) {
  const { data } = useLive<{ total: number }>(`articles/count${query(withOutletDays(filters))}`, 15_000);
  return <span role="status">{data && plural(data.total, 'article')}</span>;
}

function Results({ filters, cursor }: { filters: Params; cursor?: string }) {
  const articles = useLive<{ items: ArticleSummary[]; nextCursor: string | null }>(
    `articles${query({ ...withOutletDays(filters), cursor, limit: 20 })}`,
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
  // What is typed counts, submitted or not, and the list follows it.
  const exportAs = (format: string) => () => {
    const typed = valuesOf(document.querySelector('form[role=search]')!);
    navigate(`articles${query(typed)}`);
    return download(
      `articles/export${query({ ...withOutletDays(typed), format })}`,
      `articles.${format === 'warc' ? 'warc.gz' : format}`,
    );
  };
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
