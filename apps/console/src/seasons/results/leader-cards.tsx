import type { Leader, Page, Standing, TeamRatingRecord } from '@sluice/contracts';
import { query } from '../../data/api.js';
import { useLive } from '../../data/use-live.js';
import { Card } from '../../parts/basics.js';
import { count, words } from '../../parts/format.js';
import { Empty, Loaded } from '../../parts/states.js';
import { Table } from '../../parts/table.js';
import { MAX_PAGE_SIZE, REFRESH_MS, type Season } from './season.js';

/** Finding the leaders reads all of a season's statistics. */
const LEADERS_REFRESH_MS = 300_000;
const RATINGS_SHOWN = 15;

export function LeadersCard({ season }: { season: Season }) {
  const leaders = useLive<Leader[]>(`leaders${query(season)}`, LEADERS_REFRESH_MS);
  return (
    <Card title="Leaders">
      <Loaded from={leaders}>
        {(all) =>
          all.length === 0 ? (
            <Empty title="No player statistics are stored" />
          ) : (
            [...new Set(all.map(({ name }) => name))].map((statistic) => (
              <Table
                rows={all.filter(({ name }) => name === statistic)}
                keyOf={({ athleteId, teamId }) => `${athleteId} ${teamId}`}
                columns={[
                  [
                    words(statistic),
                    ({ athlete, athleteId, team }) => (
                      <>
                        {athlete ?? athleteId} <span class="muted">{team}</span>
                      </>
                    ),
                    'wide',
                  ],
                  ['Games', ({ games }) => games, 'number'],
                  ['Total', ({ total }) => count(total), 'number'],
                ]}
              />
            ))
          )
        }
      </Loaded>
    </Card>
  );
}

export function RatingsCard({ season, teams }: { season: Season; teams: Standing[] }) {
  const ratings = useLive<Page<TeamRatingRecord>>(
    `season-data/team_ratings${query({ ...season, pageSize: MAX_PAGE_SIZE })}`,
    REFRESH_MS,
  );
  const whole = new Map(
    teams.filter(({ isPartial }) => !isPartial).map(({ teamId, team }) => [teamId, team ?? teamId]),
  );
  return (
    <Card title="Ratings">
      <p class="muted">
        Expected points added a play, adjusted for opponents. For a defence, lower is better.
      </p>
      <Loaded from={ratings}>
        {({ items }) => (
          <Table
            rows={items
              .filter(({ teamId }) => whole.has(teamId))
              .sort((a, b) => b.net - a.net)
              .slice(0, RATINGS_SHOWN)}
            keyOf={({ teamId }) => teamId}
            empty={<Empty title="No ratings yet">Teams are rated when a run completes.</Empty>}
            columns={[
              ['Team', ({ teamId }) => whole.get(teamId), 'wide'],
              ['Offence', ({ offense }) => offense.toFixed(3), 'number'],
              ['Defence', ({ defense }) => defense.toFixed(3), 'number'],
              ['Net', ({ net }) => net.toFixed(3), 'number'],
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
