import type { CountyRow, Figures, OutletRow, Report, TopicRow, WeekRow } from '@sluice/news/reports';
import { download, query } from '../data/api.js';
import { type Params, route, setParams } from '../data/route.js';
import { useLive } from '../data/use-live.js';
import { Action } from '../parts/actions.js';
import { Badge, Card, Notice, PageHeader, Stat } from '../parts/basics.js';
import { FilterForm, Input, Select } from '../parts/fields.js';
import { count, percent, words } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';
import { Table } from '../parts/table.js';
import { CountyMap } from './county-map.js';
import { DatasetSelect } from './dataset-select.js';

const VIEWS = { county: 'County', outlet: 'Outlet', topic: 'Topic', week: 'Week' };
const REFRESH_MS = 60_000;
const SIX_DAYS_MS = 6 * 86_400_000;

type Row = CountyRow | OutletRow | TopicRow | WeekRow;
type View = Pick<Report, 'totals' | 'warnings' | 'methods'> & { rows: Row[] };

/** A row's name, the stories that its bar stands for, and the filter that finds them. */
function barOf(row: Row, { from = '', to }: Params): [name: string, stories: number, filter: Params] {
  if ('source' in row) return [row.outlet, row.stories, { source: row.source }];
  if ('topic' in row) return [row.topic, row.stories, { label: row.topic }];
  if ('storiesAbout' in row)
    return [
      [row.county, row.state].filter(Boolean).join(', '),
      row.storiesAbout,
      { county: row.countyFips ?? undefined },
    ];
  const sunday = new Date(Date.parse(row.week) + SIX_DAYS_MS).toISOString().slice(0, 10);
  return [
    row.week,
    row.stories,
    { from: from > row.week ? from : row.week, to: to && to < sunday ? to : sunday },
  ];
}

function Collection({ collection, completeOutlets, outlets }: Omit<Figures, 'topics'>) {
  const tone = ({ complete: 'good', partial: 'warn', 'not collected': 'bad', 'no outlet': 'plain' } as const)[
    collection
  ];
  return (
    <Badge tone={tone}>
      {collection === 'partial' ? `Partial: ${completeOutlets} of ${outlets}` : words(collection)}
    </Badge>
  );
}

function Views({ params }: { params: Params }) {
  const { dataset, from, to } = params;
  const by = (params.by ?? 'county') as keyof typeof VIEWS;
  // The report counts by days in UTC, so its links do too.
  const articles = (filter: Params) => `#/articles${query({ dataset, from, to, days: 'utc', ...filter })}`;
  return (
    <Loaded from={useLive<View>(`report${query({ dataset, from, to, by })}`, REFRESH_MS)}>
      {({ totals, warnings, methods, rows }) => {
        const bars = rows.map((row) => ({ row, bar: barOf(row, params) }));
        if (by !== 'week') bars.sort((a, b) => b.bar[1] - a.bar[1]);
        const most = Math.max(1, ...bars.map(({ bar }) => bar[1]));
        return (
          <>
            {warnings.map((warning) => (
              <Notice tone="warn">{warning}</Notice>
            ))}
            <div class="stats">
              <Stat label="Stories" value={count(totals.stories)} href={articles({})} />
              <Stat
                label="Original"
                value={percent(totals.originalShare)}
                href={articles({ originality: 'original' })}
              />
              <Stat label="Local" value={percent(totals.localShare)} href={articles({ locality: 'local' })} />
              <Stat label="Outlets with no gap" value={`${totals.completeOutlets} of ${totals.outlets}`} />
            </div>
            {by === 'county' && (
              <Card title="Original stories about each county">
                <CountyMap rows={rows as CountyRow[]} hrefOf={(county) => articles({ county })} />
              </Card>
            )}
            <Card title={`By ${by}`}>
              <Table
                rows={bars}
                keyOf={({ bar }) => JSON.stringify(bar)}
                empty={<Empty title="No stories" />}
                columns={[
                  [VIEWS[by], ({ bar }) => bar[0]],
                  [
                    by === 'county' ? 'Stories about it' : 'Stories',
                    ({ bar: [name, stories, filter] }) =>
                      stories > 0 ? (
                        <a class="bar" href={articles(filter)} aria-label={`${name}: ${stories} stories`}>
                          <i style={{ width: `${(80 * stories) / most}%` }} /> {count(stories)}
                        </a>
                      ) : (
                        0
                      ),
                    'wide',
                  ],
                  ['Collection', ({ row }) => <Collection {...row} />],
                  [
                    by === 'county' ? 'Its outlets: original' : 'Original',
                    ({ row }) => percent(row.originalShare),
                    'number',
                  ],
                  ['Local', ({ row }) => percent(row.localShare), 'number'],
                ]}
              />
            </Card>
            <Card title="Methods">
              <p>{methods}</p>
            </Card>
          </>
        );
      }}
    </Loaded>
  );
}

export function ReportPage() {
  const { params } = route.use();
  const { dataset, from, to, by } = params;
  const save = (format: string) => () =>
    download(`report${query({ dataset, from, to, by, format })}`, `${dataset}.${format}`);
  return (
    <>
      <PageHeader title="Report" note="Which places get original local news, on which topics.">
        {dataset &&
          ['html', 'xlsx', 'csv'].map((format) => (
            <Action run={save(format)}>{`Export ${format.toUpperCase()}`}</Action>
          ))}
      </PageHeader>
      <Card title="Filters">
        <FilterForm key={query(params)} label="Show" onFilter={setParams}>
          <DatasetSelect value={dataset} />
          <Select name="by" label="A row for each" value={by} choices={VIEWS} />
          <Input name="from" label="From, in UTC" type="date" value={from} />
          <Input name="to" label="To" type="date" value={to} />
        </FilterForm>
      </Card>
      {dataset ? <Views params={params} /> : <Empty title="Choose a dataset" />}
    </>
  );
}
