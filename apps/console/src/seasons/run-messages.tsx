import type { MessageLog } from '@sluice/contracts';
import { useState } from 'preact/hooks';
import { query } from '../data/api.js';
import { useLive } from '../data/use-live.js';
import { Card } from '../parts/basics.js';
import { withoutLeague } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';
import { Table } from '../parts/table.js';

const PAGE_SIZE = 15;

export function RunMessages({ id }: { id: string }) {
  const [before, setBefore] = useState<number>();
  const messages = useLive<MessageLog>(`messages${query({ correlationId: id, limit: PAGE_SIZE, before })}`);
  const oldest = messages.data?.items[PAGE_SIZE - 1];
  const actions = (
    <>
      <button disabled={before === undefined} onClick={() => setBefore(undefined)}>
        Newest
      </button>
      <button disabled={!oldest} onClick={() => setBefore(oldest?.position)}>
        Older
      </button>
    </>
  );
  return (
    <Card title="Messages" actions={actions}>
      <Loaded from={messages}>
        {({ items }) => (
          <Table
            rows={items}
            keyOf={({ position }) => position}
            empty={<Empty title="No messages">The log keeps the latest 500,000 of all runs.</Empty>}
            columns={[
              ['Time', ({ createdAt }) => new Date(createdAt).toLocaleTimeString()],
              ['Routing key', ({ routingKey, messageId }) => <code title={messageId}>{routingKey}</code>],
              ['About', ({ subject }) => withoutLeague(subject ?? ''), 'wide'],
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
