import type { GameView, Page, Standing } from '@sluice/contracts';
import { useEffect, useRef } from 'preact/hooks';
import { query } from '../../data/api.js';
import { route, setParams, usePage } from '../../data/route.js';
import { useLive } from '../../data/use-live.js';
import { Badge, Card } from '../../parts/basics.js';
import { FilterForm, Input, Select } from '../../parts/fields.js';
import { Empty, Loaded } from '../../parts/states.js';
import { Pager, Table } from '../../parts/table.js';
import { dayOf, type Game, GameState, roundOf, scoreOf } from './game-text.js';
import { REFRESH_MS, type Season } from './season.js';

const REGULAR_SEASON = '2';

function GameLink({ game }: { game: Game }) {
  return (
    <>
      <a href={`#/results/${game.id}${query({ sport: game.sport })}`}>{scoreOf(game)}</a>{' '}
      <GameState game={game} /> {game.hasGaps && <Badge tone="warn">ESPN lacks some of it</Badge>}
      {!game.hasGaps && game.isPlaceholder && game.isCompleted && <Badge tone="warn">Score only</Badge>}
    </>
  );
}

export function GamesCard({
  season,
  teams,
  hasWeeks,
}: {
  season: Season;
  teams: Standing[];
  hasWeeks: boolean;
}) {
  const { teamId, week } = route.use().params;
  const [page, setPage] = usePage();
  const filter = { ...season, teamId, week, seasonTypeId: week && REGULAR_SEASON };
  const games = useLive<Page<GameView>>(
    `season-data/games${query({ ...filter, page, pageSize: 25 })}`,
    REFRESH_MS,
  );
  const choices = new Map(teams.map((row) => [row.teamId, row.team ?? row.teamId]));
  const byName = new Map([...choices].sort(([, a], [, b]) => a.localeCompare(b)));

  // A team is chosen in the standings, which may be far below.
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => void (teamId && top.current?.scrollIntoView({ block: 'start' })), [teamId]);

  return (
    <div ref={top}>
      <Card title={choices.has(teamId ?? '') ? `Games of ${choices.get(teamId!)}` : 'Games'}>
        <FilterForm
          key={query({ teamId, week })}
          label="Show"
          onFilter={(values) => setParams({ ...values, page: undefined })}
        >
          <Select name="teamId" label="Team" any="Any" value={teamId} choices={byName} />
          {hasWeeks && <Input name="week" label="Regular-season week" type="number" value={week} />}
        </FilterForm>
        <Loaded from={games}>
          {(list) => (
            <>
              <Table
                rows={list.items}
                keyOf={({ id }) => id}
                empty={<Empty title="No games" />}
                columns={[
                  ['Day', dayOf],
                  ['Game', (game) => <GameLink game={game} />, 'wide'],
                  ['Round', roundOf],
                ]}
              />
              <Pager of={list} onPage={setPage} />
            </>
          )}
        </Loaded>
      </Card>
    </div>
  );
}
