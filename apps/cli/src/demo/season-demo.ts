import { parseRequest, type RunStatus, SourcingOptions } from '@sluice/contracts';
import type { Database } from '@sluice/platform/database';
import { startServices } from '@sluice/platform/runtime';
import { SeasonIntake, SeasonsModule } from '@sluice/seasons/control';
import { countRows } from '@sluice/seasons/tables';
import { startEspnSimulator } from '../../../simulator/src/index.js';
import { assertWhole, followRuns } from '../seasons/follow-runs.js';
import { count, runText } from '../seasons/status-text.js';

export interface SeasonDemoSummary {
  run: RunStatus;
  requests: number;
  rows: Record<string, number>;
}

const TABLES = [
  'team_seasons',
  'venues',
  'contests',
  'drives',
  'plays',
  'team_game_statistics',
  'athletes',
] as const;

export async function runSeasonDemo(database: Database, signal: AbortSignal): Promise<SeasonDemoSummary> {
  const espn = await startEspnSimulator({ size: { teams: 10, games: 40, venues: 14, athletes: 150 } });
  Object.assign(process.env, { ESPN_BASE_URL: espn.url, ESPN_REQUESTS_PER_SECOND: '100' });
  const { app, stop } = await startServices(database, { modules: [SeasonsModule] });
  try {
    const request = parseRequest(SourcingOptions, { sport: 'FootballNcaa', enableDependencyRequests: true });
    const [accepted] = await app.get(SeasonIntake).requestSeasons(request, [2023]);
    const runs = await followRuns(app, database, [accepted!.correlationId], signal);
    assertWhole(runs);
    return { run: runs[0]!, requests: espn.requests.length, rows: await countRows(database, TABLES) };
  } finally {
    await stop();
    await espn.close();
  }
}

export function describeSeasonDemo({ run, requests, rows }: SeasonDemoSummary): string {
  const tables = Object.entries(rows).map(([table, total]) => `${count(total)} ${table}`);
  return `${runText(run)}\n${count(requests)} requests gave ${tables.join(', ')}.`;
}
