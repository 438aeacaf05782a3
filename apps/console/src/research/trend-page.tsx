import { INTERVALS, MAX_SEARCHES, type Trend } from '@sluice/contracts';
import { useState } from 'preact/hooks';
import { DateFields, MoreFilters } from '../articles/filter-fields.js';
import { download, query } from '../data/api.js';
import { navigate, type Params, route, submitFilters } from '../data/route.js';
import { useLive } from '../data/use-live.js';
import { Action } from '../parts/actions.js';
import { Card, Notice, PageHeader } from '../parts/basics.js';
import { FilterForm, Input, Select } from '../parts/fields.js';
import { count } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';
import { DatasetSelect } from './dataset-select.js';
import { REFRESH_MS } from './research-parts.js';
import { finePercent, hueOf, TrendChart } from './trend-chart.js';
import { TrendFindings } from './trend-findings.js';

const SEARCH_FIELDS = Array.from({ length: MAX_SEARCHES }, (_, index) =>
  index === 0 ? 'q' : `q${index + 1}`,
);

function partsOf({ by, ...params }: Params) {
  const filters = Object.fromEntries(
    Object.entries(params).filter(([name]) => !SEARCH_FIELDS.includes(name)),
  );
  return { by, filters, q: SEARCH_FIELDS.flatMap((name) => params[name]?.trim() || []) };
}

function Views({ trend, filters }: { trend: Trend; filters: Params }) {
  const [isShare, setShare] = useState(true);
  const [search, setSearch] = useState(0);
  const measure = (
    <select aria-label="Measure" onChange={(event) => setShare(event.currentTarget.selectedIndex === 0)}>
      <option>Share of all stories</option>
      <option>Stories</option>
    </select>
  );
  return (
    <>
      {trend.warnings.map((warning) => (
        <Notice tone="warn">{warning}</Notice>
      ))}
      <Card title={`Attention by ${trend.interval}`} actions={measure}>
        {trend.periods.length > 0 ? (
          <TrendChart {...{ trend, isShare, filters }} />
        ) : (
          <Empty title="No dated stories" />
        )}
      </Card>
      <div class="stats" role="group" aria-label="The search to look into">
        {trend.searches.map(({ query: text, stories, share }, index) => (
          <button class="stat" aria-pressed={index === search} onClick={() => setSearch(index)}>
            <span class="muted">
              <i class={`swatch ${hueOf(index)}`} /> {text}
            </span>
            <strong>{count(stories)}</strong>
            <small class="muted">
              {finePercent(share)} of {count(trend.stories)} stories
            </small>
          </button>
        ))}
      </div>
      <TrendFindings
        trend={trend}
        search={search}
        filters={{ ...filters, q: trend.searches[search]!.query }}
      />
    </>
  );
}

function LiveTrend({ by, filters, q }: ReturnType<typeof partsOf>) {
  const trend = useLive<Trend>(`trend${query({ ...filters, by, q })}`, REFRESH_MS);
  return <Loaded from={trend}>{(data) => <Views trend={data} filters={filters} />}</Loaded>;
}

export function TrendPage() {
  const { params } = route.use();
  const parts = partsOf(params);
  const isAsked = parts.filters.dataset && parts.q.length > 0;
  const save = (format: string) => () => {
    const { by, filters, q } = partsOf(submitFilters());
    return download(`trend${query({ ...filters, by, q, format })}`, `${filters.dataset}-trend.${format}`);
  };
  // There is always one empty field for a further search.
  const shown = SEARCH_FIELDS.slice(0, Math.max(2, parts.q.length + 1));
  return (
    <>
      <PageHeader title="Trend" note="How much attention a subject had, when and where.">
        {isAsked &&
          ['xlsx', 'csv'].map((format) => (
            <Action run={save(format)}>{`Export ${format.toUpperCase()}`}</Action>
          ))}
      </PageHeader>
      <Card title="Searches">
        <FilterForm key={query(params)} label="Show" onFilter={(values) => navigate(`trend${query(values)}`)}>
          {shown.map((name, index) => (
            <Input
              name={name}
              label={`Search ${index + 1}`}
              type="search"
              value={parts.q[index]}
              required={index === 0}
              placeholder={index === 0 ? '"school board"' : 'another, to compare'}
            />
          ))}
          <DatasetSelect value={parts.filters.dataset} />
          <Select name="by" label="By" value={parts.by ?? 'week'} choices={INTERVALS} />
          <DateFields {...parts.filters} />
          <MoreFilters filters={parts.filters} />
        </FilterForm>
      </Card>
      {isAsked ? (
        <LiveTrend key={query(params)} {...parts} />
      ) : (
        <Empty title="Choose a dataset, and type a search" />
      )}
    </>
  );
}
