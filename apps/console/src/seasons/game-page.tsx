import type { Page } from '@sluice/contracts';
import { query } from '../data/api.js';
import { lastVisit, route } from '../data/route.js';
import { useLive } from '../data/use-live.js';
import { Card, PageHeader } from '../parts/basics.js';
import { percent } from '../parts/format.js';
import { Line } from '../parts/line-chart.js';
import { Empty, Loaded } from '../parts/states.js';
import { type Game, scoreOf } from './results.js';

const REFRESH_MS = 60_000;

type WinProbability = Record<'ordinal' | 'homeWinProbability', number | null>;

function WinChart({ points, game }: { points: WinProbability[]; game: Game }) {
  const values = points
    .toSorted((a, b) => (a.ordinal ?? 0) - (b.ordinal ?? 0))
    .flatMap(({ homeWinProbability }) => homeWinProbability ?? []);
  if (values.length === 0) return <Empty title="ESPN has no win probability for this game" />;
  const label = `The chance that ${game.homeTeam} wins, play by play: from ${percent(values[0]!)} to ${percent(values.at(-1)!)}, at least ${percent(Math.min(...values))} and at most ${percent(Math.max(...values))}`;
  return (
    <>
      <p class="muted">ESPN's chance that {game.homeTeam} wins, after each play.</p>
      <div class="chart">
        <div class="axis y">
          <span>100%</span>
          <span>50%</span>
          <span>0%</span>
        </div>
        <Line values={values} top={1} label={label} />
        <div class="axis x">
          <span>First play</span>
          <span>Last play</span>
        </div>
      </div>
    </>
  );
}

export function GamePage({ id }: { id: string }) {
  const { sport } = route.use().params;
  const games = useLive<Page<Game>>(`season-data/games${query({ sport, gameId: id })}`, REFRESH_MS);
  const chances = useLive<Page<WinProbability>>(
    `season-data/win_probabilities${query({ sport, gameId: id, pageSize: 1000 })}`,
    REFRESH_MS,
  );
  return (
    <Loaded from={games}>
      {({ items: [game] }) =>
        game ? (
          <>
            <PageHeader
              title={scoreOf(game)}
              parent="Results"
              parentHref={lastVisit('results') ?? `#/results${query({ sport, seasonYear: game.seasonYear })}`}
              note={[game.startTime && new Date(game.startTime).toLocaleDateString(), game.venue]
                .filter(Boolean)
                .join(' · ')}
            />
            <Card title="Win probability">
              <Loaded from={chances}>{({ items }) => <WinChart points={items} game={game} />}</Loaded>
            </Card>
          </>
        ) : (
          <Empty title="There is no such game" />
        )
      }
    </Loaded>
  );
}
