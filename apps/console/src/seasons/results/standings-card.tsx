import type { Page, Standing } from '@sluice/contracts';
import { query } from '../../data/api.js';
import type { Live } from '../../data/use-live.js';
import { Badge, Card } from '../../parts/basics.js';
import { Empty, Loaded } from '../../parts/states.js';
import { type Column, Table } from '../../parts/table.js';
import type { Season } from './season.js';

function recordOf({ wins, losses, ties, overtimeLosses }: Standing): string {
  return [
    wins,
    losses,
    ...(ties > 0 ? [ties] : []),
    ...(overtimeLosses === null ? [] : [overtimeLosses]),
  ].join('–');
}

const POINTS: Column<Standing> = ['Points', ({ points }) => points, 'number'];

export function StandingsCard({ season, standings }: { season: Season; standings: Live<Page<Standing>> }) {
  const teamOf = (row: Standing) => (
    <>
      <a href={`#/results${query({ ...season, teamId: row.teamId })}`}>{row.team ?? row.teamId}</a>{' '}
      {row.wonConferenceTitle && <Badge tone="good">Champion</Badge>}
      {row.isPartial && <Badge tone="warn">Partial record</Badge>}
    </>
  );
  return (
    <Card title="Standings">
      <Loaded from={standings}>
        {({ items }) => (
          <>
            <p class="muted">
              Records include the postseason.
              {items.some(({ isPartial }) => isPartial) &&
                " A partial record has only the games against teams in the run's scope."}
            </p>
            <Table
              rows={items.toSorted((a, b) => Number(a.isPartial) - Number(b.isPartial))}
              keyOf={(row) => row.teamId}
              empty={<Empty title="No results are stored" />}
              columns={[
                ['Conference', ({ conference, subdivision }) => conference ?? subdivision],
                ['Team', teamOf, 'wide'],
                [
                  'In conference',
                  (row) => (row.isPartial ? '' : `${row.conferenceWins}–${row.conferenceLosses}`),
                  'number',
                ],
                ['Overall', recordOf, 'number'],
                ...(items.some(({ points }) => points !== null) ? [POINTS] : []),
              ]}
            />
          </>
        )}
      </Loaded>
    </Card>
  );
}
