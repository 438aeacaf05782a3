import type { GameDetail, GameView, Page, WinProbabilityRecord } from '@sluice/contracts';
import { type Json, query } from '../../data/api.js';
import { lastVisit, route } from '../../data/route.js';
import { useLive } from '../../data/use-live.js';
import { Card, Notice, PageHeader } from '../../parts/basics.js';
import { percent } from '../../parts/format.js';
import { Line } from '../../parts/line-chart.js';
import { Empty, Loaded } from '../../parts/states.js';
import { dayOf, type Game, GameState, roundOf, scoreOf } from './game-text.js';
import { Repair } from './missing-notice.js';

const REFRESH_MS = 10_000;

type Detail = Json<GameDetail>;

/** Only a summary that Sluice has read can show that ESPN has none. */
function whyNoChances({ state }: Game, detail?: Detail): string {
  if (state === 'scheduled' || state === 'postponed' || state === 'cancelled')
    return 'This game has not been played';
  const isAnswered = detail?.summary?.state === 'stored' || detail?.summary?.state === 'unavailable';
  return isAnswered
    ? 'ESPN has no win probability for this game'
    : "Sluice does not have this game's summary";
}

function Missing({ detail: { summary, gaps } }: { detail: Detail }) {
  if (summary?.state === 'failed') {
    return (
      <Notice tone="bad">
        <span>
          Sluice failed to fetch this game's summary, so its plays and box score are missing. {summary.reason}
        </span>
        <Repair runId={summary.correlationId} />
      </Notice>
    );
  }
  if (summary?.state === 'pending')
    return <Notice tone="plain">This game's summary has not been fetched yet.</Notice>;
  if (gaps.length === 0) return null;
  return (
    <Notice tone="warn">
      <div>
        These gaps are ESPN's own, and a repair cannot fill them:
        <ul>
          {gaps.map(({ detail }) => (
            <li>{detail}</li>
          ))}
        </ul>
      </div>
    </Notice>
  );
}

const lineOf = ({ favorite, homeSpread }: Game) =>
  favorite && `${favorite} favoured by ${Math.abs(homeSpread!)}`;

function WinChart({
  points,
  game,
  detail,
}: {
  points: Json<WinProbabilityRecord>[];
  game: Game;
  detail?: Detail;
}) {
  const values = points
    .toSorted((a, b) => (a.ordinal ?? 0) - (b.ordinal ?? 0))
    .flatMap(({ homeWinProbability }) => homeWinProbability ?? []);
  if (values.length === 0) return <Empty title={whyNoChances(game, detail)} />;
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
  const games = useLive<Page<GameView>>(`season-data/games${query({ sport, gameId: id })}`, REFRESH_MS);
  const detail = useLive<GameDetail>(`games/${id}${query({ sport })}`, REFRESH_MS).data;
  const chances = useLive<Page<WinProbabilityRecord>>(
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
              note={
                <>
                  <GameState game={game} />{' '}
                  {[dayOf(game), roundOf(game), game.venue, lineOf(game)].filter(Boolean).join(' · ')}
                </>
              }
            />
            {detail && <Missing detail={detail} />}
            <Card title="Win probability">
              <Loaded from={chances}>
                {({ items }) => <WinChart points={items} game={game} detail={detail} />}
              </Loaded>
            </Card>
          </>
        ) : (
          <Empty title="There is no such game" />
        )
      }
    </Loaded>
  );
}
