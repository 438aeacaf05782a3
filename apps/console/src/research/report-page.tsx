import type { CountyRow, Estimate, Figures, ReportView } from '@sluice/contracts';
import { DateFields, MoreFilters } from '../articles/filter-fields.js';
import { download, type Json, query } from '../data/api.js';
import { navigate, type Params, route, submitFilters } from '../data/route.js';
import { type Live, useLive } from '../data/use-live.js';
import { Action } from '../parts/actions.js';
import { Card, Notice, PageHeader, Stat } from '../parts/basics.js';
import { FilterForm, Input, Select } from '../parts/fields.js';
import { count, percent, plural, words } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';
import { CountyMap } from './county-map.js';
import { DatasetSelect } from './dataset-select.js';
import { intervalText, ReportRows, type Row } from './report-rows.js';
import { articlesWith, REFRESH_MS } from './research-parts.js';

const VIEWS = ['county', 'outlet', 'topic', 'week'];

function Totals({ totals, filters }: { totals: Figures; filters: Params }) {
  const { estimates } = totals;
  const link = (filter: Params) => articlesWith({ ...filters, ...filter });
  const share = (counted: number | null, estimate?: Estimate | null) => ({
    value: percent(estimate?.share ?? counted),
    note: estimate ? `95% interval: ${intervalText(estimate)}` : 'uncorrected',
  });
  return (
    <>
      <div class="stats">
        <Stat
          label="Stories"
          value={count(totals.stories)}
          href={link({})}
          note={`${totals.completeOutlets} of ${plural(totals.outlets, 'outlet')} proved complete`}
        />
        <Stat
          label="Original"
          {...share(totals.originalShare, estimates?.original)}
          href={link({ originality: 'original' })}
        />
        <Stat
          label="Local"
          {...share(totals.localShare, estimates?.local)}
          href={link({ locality: 'local' })}
        />
        <Stat label="Original local news" {...share(totals.originalLocalShare, estimates?.originalLocal)} />
      </div>
      <div class="stats">
        <Stat
          label="Originals with evidence"
          value={`${count(totals.originalWithEvidence)} of ${count(totals.original)}`}
        />
        <Stat label="Obituaries" value={count(totals.obituaries)} href={link({ obituary: 'true' })} />
        <Stat
          label="Opinion"
          value={count(totals.opinion)}
          href={link({ obituary: 'false', opinion: 'true' })}
        />
        <Stat
          label="Press releases"
          value={count(totals.pressReleases)}
          href={link({ obituary: 'false', opinion: 'false', pressRelease: 'true' })}
        />
        <Stat
          label="Notices"
          value={count(totals.notices)}
          href={link({ obituary: 'false', opinion: 'false', pressRelease: 'false', notice: 'true' })}
        />
      </div>
    </>
  );
}

function Counties({ rows, filters }: { rows: CountyRow[]; filters: Params }) {
  const counties = rows.map((row) => ({
    ...row,
    value: row.originalAbout,
    label: `${row.county}, ${row.state}: ${count(row.originalAbout)} original of ${count(row.storiesAbout)} stories about it; ${plural(row.outlets, 'outlet')}, ${row.collection}`,
    href: row.storiesAbout > 0 ? articlesWith({ ...filters, county: row.countyFips! }) : undefined,
    isIncomplete: row.outlets > row.completeOutlets,
  }));
  return (
    <Card title="Original news about each county">
      <CountyMap
        title="Map of original news by county"
        counties={counties}
        none="No original story"
        most={(most) => `Up to ${count(most)}`}
      />
    </Card>
  );
}

function Views({ report, filters }: { report: Json<ReportView>; filters: Params }) {
  const { by, totals, period, correction, warnings, methods, rows } = report;
  return (
    <>
      {warnings.map((warning) => (
        <Notice tone="warn">{warning}</Notice>
      ))}
      <Totals totals={totals} filters={filters} />
      <p class="muted">
        Completeness is judged from {period.from} to {period.to}. {correction}{' '}
        <a href={`#/coding${query({ dataset: filters.dataset })}`}>Code a sample</a>
      </p>
      {by === 'county' && <Counties rows={rows as CountyRow[]} filters={filters} />}
      <Card title={`By ${words(by).toLowerCase()}`}>
        <ReportRows rows={rows as Row[]} by={by} heading={words(by)} filters={filters} />
      </Card>
      <Card title="Methods">
        <p>{methods}</p>
      </Card>
    </>
  );
}

function Report({ params, report }: { params: Params; report?: Live<ReportView> }) {
  const { by, includeNonNews, ...filters } = params;
  const views = new Set([...VIEWS, ...(report?.data?.listColumns ?? []), by ?? 'county']);
  const save = (format: string) => () => {
    const typed = submitFilters();
    return download(`report${query({ ...typed, format })}`, `${typed.dataset}.${format}`);
  };
  return (
    <>
      <PageHeader title="Report" note="Which places get original local news, on which topics.">
        {report &&
          ['html', 'xlsx', 'csv'].map((format) => (
            <Action run={save(format)}>{`Export ${format.toUpperCase()}`}</Action>
          ))}
      </PageHeader>
      <Card title="Filters">
        <FilterForm
          key={query(params)}
          label="Show"
          onFilter={(values) => navigate(`report${query(values)}`)}
        >
          <DatasetSelect value={filters.dataset} />
          <Select
            name="by"
            label="A row for each"
            value={by}
            choices={Object.fromEntries([...views].map((view) => [view, words(view)]))}
          />
          <DateFields {...filters} />
          <Input name="q" label="Words" type="search" value={filters.q} />
          <label class="check">
            <input
              type="checkbox"
              name="includeNonNews"
              value="true"
              defaultChecked={includeNonNews === 'true'}
            />{' '}
            Count obituaries, opinion, releases and notices as news
          </label>
          <MoreFilters filters={filters} />
        </FilterForm>
      </Card>
      {report ? (
        <Loaded from={report}>{(data) => <Views report={data} filters={filters} />}</Loaded>
      ) : (
        <Empty title="Choose a dataset" />
      )}
    </>
  );
}

const LiveReport = ({ params }: { params: Params }) => (
  <Report params={params} report={useLive<ReportView>(`report${query(params)}`, REFRESH_MS)} />
);

export function ReportPage() {
  const { params } = route.use();
  return params.dataset ? <LiveReport params={params} /> : <Report params={params} />;
}
