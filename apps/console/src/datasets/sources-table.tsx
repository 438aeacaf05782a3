import type { Page } from '@sluice/contracts';
import type { OutletReport } from '@sluice/news/outlets';
import { useState } from 'preact/hooks';
import { api, type Json } from '../data/api.js';
import { useLive } from '../data/use-live.js';
import { Action } from '../parts/actions.js';
import { Badge, Card, OutsideLink, Time, type Tone } from '../parts/basics.js';
import { count, words } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';
import { Pager, Table } from '../parts/table.js';

const TONES: Partial<Record<OutletReport['state'], Tone>> = {
  collecting: 'good',
  new: 'plain',
  paused: 'plain',
  quiet: 'warn',
  moved: 'warn',
  out_of_quota: 'warn',
};

function State({ state, reason, since, nextTryAt, advice, warnings }: Json<OutletReport>) {
  return (
    <>
      <Badge tone={TONES[state] ?? 'bad'}>
        {state === 'needs_javascript' ? 'Needs JavaScript' : words(state)}
      </Badge>{' '}
      {since && (
        <span class="muted">
          since <Time at={since} />: {reason}
          {nextTryAt && (
            <>
              ; next try <Time at={nextTryAt} />
            </>
          )}
        </span>
      )}
      {[...(since && advice ? [advice] : []), ...warnings].map((line) => (
        <div class="muted">{line}</div>
      ))}
    </>
  );
}

export function SourcesTable({ slug }: { slug: string }) {
  const [page, setPage] = useState(1);
  const sources = useLive<Page<OutletReport>>(`datasets/${slug}/sources?pageSize=20&page=${page}`, 4000);
  const setPaused = (host: string, isPaused: boolean) => () =>
    api('PATCH', `datasets/${slug}/sources/${encodeURIComponent(host)}`, { isPaused }).then(
      () => `${host} is ${isPaused ? 'paused' : 'collected again'}.`,
    );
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
                ['State', (source) => <State {...source} />, 'wide'],
                ['Last article', ({ lastArticleAt }) => <Time at={lastArticleAt} />, 'number'],
                ['Articles', ({ articles }) => count(articles), 'number'],
                [
                  'Missed',
                  ({ missed }) => count(Object.values(missed).reduce((sum, each) => sum + each, 0)),
                  'number',
                ],
                [
                  '',
                  ({ host, state }) => (
                    <Action run={setPaused(host, state !== 'paused')}>
                      {state === 'paused' ? 'Resume' : 'Pause'}
                    </Action>
                  ),
                ],
              ]}
            />
            <Pager of={list} onPage={setPage} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
