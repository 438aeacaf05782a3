import type { Sql } from '@sluice/platform/database';
import { LEAGUES, listsOtherPeople, seasonEnd } from '@sluice/seasons/espn';
import { type SourcingRun, tiersOfRun } from '@sluice/seasons/runs';
import { findCoverage } from '../coverage.js';
import type { Evidence } from './evidence-store.js';
import type { Findings } from './findings.js';

/** The games fit the season's calendar and its teams, or else the teams' schedules bear them out. */
async function checkCoverage(sql: Sql, run: SourcingRun, findings: Findings, now: Date): Promise<void> {
  const { teams, scoreboards, schedules, doubts, isConfirmed, suspects } = await findCoverage(sql, run, now);
  findings.count('calendar', scoreboards.length);
  findings.count('teams', teams.length);
  if (teams.length === 0 && schedules.length === 0)
    findings.lacks(
      'teams',
      'ESPN lists no teams for this season, so its games were not checked against them.',
    );
  if (isConfirmed || findings.hasFailed('schedules')) return;
  for (const { check, detail } of doubts)
    findings.failed(check, `${detail} The teams' schedules do not show that this is right.`, suspects, null);
}

function checkSchedules(evidence: Evidence, findings: Findings): void {
  if (findings.hasFailed('schedules')) return;
  for (const team of evidence.teamsWithoutGames) {
    const schedule = evidence.find('TeamSchedule', `/teams/${team.id}/events`);
    if (schedule?.state === 'processed' && schedule.cause === 'doubtful')
      findings.lacks('schedules', `ESPN lists no games for ${team.name ?? team.id}.`, schedule.uri);
  }
}

function checkPostseason(run: SourcingRun, { postseasonGames: games }: Evidence, findings: Findings): void {
  findings.count('postseason', games.length);
  if (
    games.some(
      ({ isPlaceholder, summaryTime }) => !isPlaceholder && (run.detail === 'summary' || !summaryTime),
    )
  )
    return;
  if (findings.hasFailed('schedules'))
    findings.failed('postseason', 'No postseason game is whole, and some games are yet to be read.');
  else if (games.length === 0 && !findings.hasFailed('calendar'))
    findings.lacks('postseason', 'ESPN lists no postseason game.');
}

/** What can be said only of a whole season, once its games have been listed. */
export async function checkSeason(
  sql: Sql,
  run: SourcingRun,
  evidence: Evidence,
  findings: Findings,
  now: Date,
): Promise<void> {
  const seasonYear = run.seasonYear!;
  const hasCoaches = (await tiersOfRun(sql, run.id)).some(({ tier }) => tier === 'coachSeason');
  if (hasCoaches && listsOtherPeople(run.sport, 'CoachSeason', seasonYear, run.startedAt))
    findings.lacks('counts', `ESPN lists only today's coaches, so none are stored for ${seasonYear}.`);
  if (evidence.unfinishedTiers.includes('teamSeason')) return;
  await checkCoverage(sql, run, findings, now);
  checkSchedules(evidence, findings);
  if (now > seasonEnd(LEAGUES[run.sport], seasonYear)) checkPostseason(run, evidence, findings);
}
