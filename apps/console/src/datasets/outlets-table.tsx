import type { OutletReport, Page } from '@sluice/contracts';
import { usePage } from '../data/route.js';
import { useLive } from '../data/use-live.js';
import { Card, Time } from '../parts/basics.js';
import { count } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';
import { Pager, Table } from '../parts/table.js';
import { OutletState, PauseOutlet } from './outlet-state.js';

export function OutletsTable({ slug }: { slug: string }) {
  const [page, setPage] = usePage();
  const sources = useLive<Page<OutletReport>>(`datasets/${slug}/sources?pageSize=20&page=${page}`, 4000);
  return (
    <Card title="Outlets, quietest first">
      <Loaded from={sources}>
        {(list) => (
          <>
            <Table
              rows={list.items}
              keyOf={({ host }) => host}
              empty={<Empty title="No sources">Upload a list below.</Empty>}
              columns={[
                [
                  'Outlet',
                  ({ name, host }) => (
                    <a href={`#/datasets/${slug}/${encodeURIComponent(host)}`}>{name ?? host}</a>
                  ),
                ],
                ['State', (outlet) => <OutletState {...outlet} />, 'wide'],
                ['Last article', ({ lastArticleAt }) => <Time at={lastArticleAt} />, 'number'],
                ['Articles', ({ articles }) => count(articles), 'number'],
                [
                  'Missed',
                  ({ missed }) => count(Object.values(missed).reduce((sum, each) => sum + each, 0)),
                  'number',
                ],
                ['Actions', (outlet) => <PauseOutlet slug={slug} outlet={outlet} />, 'actions'],
              ]}
            />
            <Pager of={list} onPage={setPage} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
