import { type Page, type Sport, SPORT_NAMES, TABLE_FORMATS } from '@sluice/contracts';
import { download, query } from '../data/api.js';
import { route, setParams, usePage } from '../data/route.js';
import { useLive } from '../data/use-live.js';
import { Form } from '../parts/actions.js';
import { Badge, Card, PageHeader } from '../parts/basics.js';
import { FilterForm, Input, Select } from '../parts/fields.js';
import { words } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';
import { Pager, Table } from '../parts/table.js';

export interface Game
  extends
    Record<'homeTeam' | 'awayTeam' | 'startTime' | 'venue', string | null>,
    Record<'homeScore' | 'awayScore' | 'week', number | null> {
  id: string;
  seasonYear: number;
  hasGaps: boolean;
}

interface Standing extends Record<
  'wins' | 'losses' | 'ties' | 'conferenceWins' | 'conferenceLosses',
  number
> {
  teamId: string;
  team: string | null;
  conference: string | null;
  wonConferenceTitle: boolean;
}

type Season = { sport: Sport; seasonYear?: string };

const EXPORTS = [
  'games',
  'standings',
  'plays',
  'football_plays',
  'drives',
  'player_season_statistics',
  'player_game_statistics',
  'team_game_statistics',
  'win_probabilities',
  'odds',
];
const MAX_PAGE_SIZE = 1000;

export const scoreOf = ({ awayTeam, awayScore, homeTeam, homeScore }: Game) =>
  `${awayTeam ?? 'Unknown'} ${awayScore ?? ''} at ${homeTeam ?? 'Unknown'} ${homeScore ?? ''}`
    .replace(/ +/g, ' ')
    .trim();

function Games({ season, teamId, week }: { season: Season; teamId?: string; week?: string }) {
  const [page, setPage] = usePage();
  const games = useLive<Page<Game>>(
    `season-data/games${query({ ...season, teamId, week, page, pageSize: 25 })}`,
    30_000,
  );
  return (
    <Loaded from={games}>
      {(list) => (
        <>
          <Table
            rows={list.items}
            keyOf={({ id }) => id}
            empty={<Empty title="No games" />}
            columns={[
              ['Day', ({ startTime }) => startTime && new Date(startTime).toLocaleDateString()],
              ['Week', (game) => game.week, 'number'],
              [
                'Game',
                (game) => (
                  <>
                    <a href={`#/results/${game.id}${query({ sport: season.sport })}`}>{scoreOf(game)}</a>{' '}
                    {game.hasGaps && <Badge tone="warn">ESPN lacks some of it</Badge>}
                  </>
                ),
                'wide',
              ],
            ]}
          />
          <Pager of={list} onPage={setPage} />
        </>
      )}
    </Loaded>
  );
}

export function ResultsPage() {
  const { sport = 'FootballNcaa', seasonYear, teamId, week } = route.use().params;
  const season = { sport: sport as Sport, seasonYear };
  const standings = useLive<Page<Standing>>(
    `standings${query({ ...season, pageSize: MAX_PAGE_SIZE })}`,
    30_000,
  );
  const teams = (standings.data?.items ?? []).map((row) => [row.teamId, row.team ?? row.teamId] as const);
  const exportTable = (values: FormData) => {
    const [table, format] = [String(values.get('table')), String(values.get('format'))];
    return download(
      `season-data/${table}/export${query({ ...season, format })}`,
      `${table}-${seasonYear}.${format}`,
    );
  };
  return (
    <>
      <PageHeader
        title={`${SPORT_NAMES[season.sport] ?? sport} ${seasonYear ?? ''}: results`}
        parent="Seasons"
      />
      <Card title="Export the season">
        <Form label="Export" submit={exportTable}>
          <Select
            name="table"
            label="Table"
            choices={Object.fromEntries(EXPORTS.map((name) => [name, words(name)]))}
          />
          <Select name="format" label="Format" choices={TABLE_FORMATS} />
        </Form>
      </Card>
      <Card title="Games">
        <FilterForm
          key={query({ teamId, week })}
          label="Show"
          onFilter={(values) => setParams({ ...values, page: undefined })}
        >
          <Select name="teamId" label="Team" any="Any" value={teamId} choices={Object.fromEntries(teams)} />
          <Input name="week" label="Week" type="number" value={week} />
        </FilterForm>
        <Games season={season} teamId={teamId} week={week} />
      </Card>
      <Card title="Standings">
        <Loaded from={standings}>
          {({ items }) => (
            <Table
              rows={items}
              keyOf={(row) => row.teamId}
              empty={<Empty title="No game has been played" />}
              columns={[
                ['Conference', ({ conference }) => conference],
                [
                  'Team',
                  (row) => (
                    <>
                      <a href={`#/results${query({ ...season, teamId: row.teamId })}`}>
                        {row.team ?? row.teamId}
                      </a>{' '}
                      {row.wonConferenceTitle && <Badge tone="good">Champion</Badge>}
                    </>
                  ),
                  'wide',
                ],
                ['In conference', (row) => `${row.conferenceWins}–${row.conferenceLosses}`, 'number'],
                [
                  'Overall',
                  ({ wins, losses, ties }) => [wins, losses, ...(ties > 0 ? [ties] : [])].join('–'),
                  'number',
                ],
              ]}
            />
          )}
        </Loaded>
      </Card>
    </>
  );
}
