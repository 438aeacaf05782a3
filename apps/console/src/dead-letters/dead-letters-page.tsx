import {
  type DeadLetterCauses,
  type FailedMessage,
  type Page,
  type ReplayedLetters,
  SeasonQueues,
} from '@sluice/contracts';
import { api, type Json, query } from '../data/api.js';
import { route, usePage } from '../data/route.js';
import { useLive } from '../data/use-live.js';
import { Action } from '../parts/actions.js';
import { Card, PageHeader, Time } from '../parts/basics.js';
import { count, plural, withoutLeague } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';
import { Pager, Table } from '../parts/table.js';

const MAX_PAYLOAD_SHOWN = 20_000;
const SEASON_QUEUES: string[] = Object.values(SeasonQueues).map(({ name }) => name);

function readable(body: string): string {
  try {
    return JSON.stringify(JSON.parse(body), null, 2);
  } catch {
    return body;
  }
}

function Letter({
  id,
  reason,
  subject,
  queue,
  routingKey,
  attempts,
  createdAt,
  body,
  correlationId,
}: Json<FailedMessage>) {
  return (
    <li>
      <div class="page-header">
        <strong>{reason}</strong>
        <div class="actions">
          <Action run={() => api('POST', `dead-letters/${id}/replay`).then(() => 'Replayed.')}>Replay</Action>
          <Action
            confirm="Discard this message for good?"
            run={() => api('DELETE', `dead-letters/${id}`).then(() => 'Discarded.')}
          >
            Discard
          </Action>
        </div>
      </div>
      <p class="muted">
        <code>{routingKey}</code> {withoutLeague(subject ?? '')} · {queue} · {plural(attempts, 'attempt')} ·{' '}
        <Time at={createdAt} />
        {correlationId && SEASON_QUEUES.includes(queue) && (
          <>
            {' '}
            · <a href={`#/seasons/${correlationId}`}>Its run</a>
          </>
        )}
      </p>
      <details>
        <summary>Payload</summary>
        <pre tabIndex={0}>{readable(body).slice(0, MAX_PAYLOAD_SHOWN)}</pre>
      </details>
    </li>
  );
}

export function DeadLettersPage() {
  const [page, setPage] = usePage();
  const { cause } = route.use().params;
  const causes = useLive<DeadLetterCauses>('dead-letters/causes').data?.items ?? [];
  const letters = useLive<Page<FailedMessage>>(`dead-letters${query({ cause, page, pageSize: 20 })}`);
  const replayAll = () =>
    api<ReplayedLetters>('POST', 'dead-letters/replay', { cause }).then(
      ({ replayed }) => `Replayed ${plural(replayed, 'message')}.`,
    );
  return (
    <>
      <PageHeader title="Dead letters" note="Messages that were malformed, or that failed on every attempt.">
        {Boolean(letters.data?.total) && (
          <Action isPrimary run={replayAll}>
            {cause ? 'Replay these' : 'Replay all'}
          </Action>
        )}
      </PageHeader>
      {causes.length > 0 && (
        <Card title="By cause">
          <Table
            rows={causes}
            keyOf={(group) => group.cause}
            columns={[
              [
                'Cause',
                (group) => (
                  <a
                    href={`#/dead-letters${query({ cause: group.cause })}`}
                    aria-current={group.cause === cause}
                  >
                    {group.cause}
                  </a>
                ),
                'wide',
              ],
              ['Letters', (group) => count(group.count), 'number'],
            ]}
          />
        </Card>
      )}
      <Card title="Newest first" actions={cause && <a href="#/dead-letters">Show every cause</a>}>
        <Loaded from={letters}>
          {(list) => (
            <>
              {list.total === 0 && (
                <Empty title="No dead letters">
                  {cause ? 'None has this cause.' : 'Every message has been handled.'}
                </Empty>
              )}
              <ol class="results">
                {list.items.map((letter) => (
                  <Letter key={letter.id} {...letter} />
                ))}
              </ol>
              <Pager of={list} onPage={setPage} />
            </>
          )}
        </Loaded>
      </Card>
    </>
  );
}
