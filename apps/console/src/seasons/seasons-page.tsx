import type { Page, RunStatus } from '@sluice/contracts';
import { usePage } from '../data/route.js';
import { useLive } from '../data/use-live.js';
import { Card, PageHeader } from '../parts/basics.js';
import { Loaded } from '../parts/states.js';
import { Pager } from '../parts/table.js';
import { RecurringRecords } from './records.js';
import { RUNS, RunsTable } from './runs-table.js';
import { StartForm } from './start-form.js';

export function SeasonsPage() {
  const [page, setPage] = usePage();
  const runs = useLive<Page<RunStatus>>(`${RUNS}?pageSize=10&page=${page}`);
  return (
    <>
      <PageHeader title="Seasons" />
      <Card title="Source seasons">
        <StartForm />
      </Card>
      <Card title="Runs">
        <Loaded from={runs}>
          {(list) => (
            <>
              <RunsTable runs={list.items} />
              <Pager of={list} onPage={setPage} />
            </>
          )}
        </Loaded>
      </Card>
      <RecurringRecords />
    </>
  );
}
