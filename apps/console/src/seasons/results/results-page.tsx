import {
  type Game,
  type Page,
  type Sport,
  SPORT_NAMES,
  type Standing,
  TABLE_FORMATS,
} from '@sluice/contracts';
import { download, query } from '../../data/api.js';
import { route } from '../../data/route.js';
import { useLive } from '../../data/use-live.js';
import { Form } from '../../parts/actions.js';
import { Card, PageHeader } from '../../parts/basics.js';
import { Select } from '../../parts/fields.js';
import { words } from '../../parts/format.js';
import { useLeague } from '../leagues.js';
import { GamesCard } from './games-card.js';
import { LeadersCard, RatingsCard } from './leader-cards.js';
import { MissingNotice } from './missing-notice.js';
import { MAX_PAGE_SIZE, REFRESH_MS, type Season } from './season.js';
import { StandingsCard } from './standings-card.js';

const PLAY_VIEWS: Record<Game, string[]> = {
  football: ['football_plays', 'football_drives', 'football_player_seasons', 'team_ratings'],
  basketball: ['basketball_shots'],
  baseball: ['baseball_at_bats', 'baseball_pitches'],
  hockey: ['hockey_shots', 'hockey_goals'],
};

function exportsOf(game?: Game): string[] {
  const boxScores = ['player_box_scores', 'team_box_scores', 'player_totals', 'team_totals'];
  const ofGame = game ? [...boxScores.map((view) => `${game}_${view}`), ...PLAY_VIEWS[game]] : [];
  return ['games', 'standings', ...ofGame, 'plays', 'win_probabilities', 'odds', 'game_gaps'];
}

function ExportCard({ season, game }: { season: Season; game?: Game }) {
  const exportTable = (values: FormData) => {
    const table = String(values.get('table'));
    const format = String(values.get('format'));
    return download(
      `season-data/${table}/export${query({ ...season, format })}`,
      `${table}-${season.seasonYear}.${format}`,
    );
  };
  return (
    <Card title="Export the season">
      <Form label="Export" submit={exportTable}>
        <Select
          name="table"
          label="Table"
          choices={Object.fromEntries(exportsOf(game).map((name) => [name, words(name)]))}
        />
        <Select name="format" label="Format" choices={TABLE_FORMATS} />
      </Form>
    </Card>
  );
}

export function ResultsPage() {
  const { sport = 'FootballNcaa', seasonYear } = route.use().params;
  const season = { sport: sport as Sport, seasonYear };
  const game = useLeague(sport)?.game;
  const standings = useLive<Page<Standing>>(
    `standings${query({ ...season, pageSize: MAX_PAGE_SIZE })}`,
    REFRESH_MS,
  );
  const teams = standings.data?.items ?? [];
  return (
    <>
      <PageHeader
        title={`${SPORT_NAMES[season.sport] ?? sport} ${seasonYear ?? ''}: results`}
        parent="Seasons"
      />
      <MissingNotice season={season} />
      <ExportCard season={season} game={game} />
      <GamesCard season={season} teams={teams} hasWeeks={game === 'football'} />
      {seasonYear && (
        <div class={game === 'football' ? 'columns' : undefined}>
          <LeadersCard season={season} />
          {game === 'football' && <RatingsCard season={season} teams={teams} />}
        </div>
      )}
      <StandingsCard season={season} standings={standings} />
    </>
  );
}
