import type { Page } from '@sluice/contracts';
import type { SourceHealth } from '@sluice/news/datasets';
import { useState } from 'preact/hooks';
import type { Json } from '../data/api.js';
import { useLive } from '../data/use-live.js';
import { Badge, Card, OutsideLink, Time, type Tone } from '../parts/basics.js';
import { count, words } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';
import { Pager, Table } from '../parts/table.js';

const TONES: Record<SourceHealth['health'], Tone> = {
  paused: 'warn',
  failing: 'bad',
  quiet: 'warn',
  new: 'plain',
  ok: 'good',
};

function Health({ health, pausedUntil, pauseReason, discoveryError }: Json<SourceHealth>) {
  return (
    <>
      <Badge tone={TONES[health]}>{health === 'ok' ? 'OK' : words(health)}</Badge>{' '}
      <span class="muted">
        {pausedUntil ? (
          <>
            resumes <Time at={pausedUntil} />: {pauseReason}
          </>
        ) : (
          discoveryError
        )}
      </span>
    </>
  );
}

export function SourcesTable({ slug }: { slug: string }) {
  const [page, setPage] = useState(1);
  const sources = useLive<Page<SourceHealth>>(`datasets/${slug}/sources?pageSize=20&page=${page}`, 4000);
  return (
    <Card title="Sources, quietest first">
      <Loaded from={sources}>
        {(list) => (
          <>
            <Table
              rows={list.items}
              keyOf={({ host }) => host}
              empty={<Empty title="No sources">Upload a list below.</Empty>}
              columns={[
                [
                  'Source',
                  ({ name, host, homeUrl }) => <OutsideLink url={homeUrl}>{name ?? host}</OutsideLink>,
                ],
                ['Health', (source) => <Health {...source} />, 'wide'],
                ['Last article', ({ lastArticleAt }) => <Time at={lastArticleAt} />, 'number'],
                ['Articles', ({ articles }) => count(articles), 'number'],
                ['Errors', ({ errors }) => count(errors), 'number'],
              ]}
            />
            <Pager of={list} onPage={setPage} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
