import type { Page } from '@sluice/contracts';
import type { DeadLetter } from '@sluice/platform/messaging';
import { useState } from 'preact/hooks';
import { api, type Json } from '../data/api.js';
import { useLive } from '../data/use-live.js';
import { Action } from '../parts/actions.js';
import { Card, PageHeader, Time } from '../parts/basics.js';
import { plural, withoutLeague } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';
import { Pager } from '../parts/table.js';

const MAX_PAYLOAD_SHOWN = 20_000;

function readable(body: string): string {
  try {
    return JSON.stringify(JSON.parse(body), null, 2);
  } catch {
    return body;
  }
}

function Letter({ id, reason, subject, queue, routingKey, attempts, createdAt, body }: Json<DeadLetter>) {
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
      </p>
      <details>
        <summary>Payload</summary>
        <pre tabIndex={0}>{readable(body).slice(0, MAX_PAYLOAD_SHOWN)}</pre>
      </details>
    </li>
  );
}

export function DeadLettersPage() {
  const [page, setPage] = useState(1);
  const letters = useLive<Page<DeadLetter>>(`dead-letters?pageSize=20&page=${page}`);
  const replayAll = () =>
    api<{ replayed: number }>('POST', 'dead-letters/replay').then(
      ({ replayed }) => `Replayed ${plural(replayed, 'message')}.`,
    );
  return (
    <>
      <PageHeader title="Dead letters" note="Messages that were malformed, or that failed on every attempt.">
        {Boolean(letters.data?.total) && (
          <Action isPrimary run={replayAll}>
            Replay all
          </Action>
        )}
      </PageHeader>
      <Card title="Newest first">
        <Loaded from={letters}>
          {(list) => (
            <>
              {list.total === 0 && <Empty title="No dead letters">Every message has been handled.</Empty>}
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
