import { Injectable } from '@nestjs/common';
import {
  type AcceptedDocument,
  type AcceptedSeason,
  type Detail,
  type DocumentRequest,
  InvalidInputError,
  type Pacing,
  type Scope,
  SeasonEvents,
  type SourcingOptions,
  type SourcingPreview,
  SPORTS,
  type Tier,
} from '@sluice/contracts';
import { Database, type Transaction } from '@sluice/platform/database';
import { message, Outbox } from '@sluice/platform/messaging';
import { liveServices } from '@sluice/platform/presence';
import { log } from '@sluice/platform/telemetry';
import { assertOrigin } from '@sluice/seasons/documents';
import {
  type Address,
  addressOf,
  ESPN_ORIGIN,
  EspnSettings,
  isFilledByGames,
  LEAGUES,
  SITE_ORIGIN,
} from '@sluice/seasons/espn';
import {
  changeIndexes,
  changeRun,
  type DependencyRequests,
  findRun,
  insertDocumentTier,
  insertRun,
  insertTier,
  liveSeasonRun,
  lockSports,
  markEntriesStale,
  moveRun,
  parseDependencyRequests,
  reopenRun,
  rescheduleTier,
  seasonMessageOf,
  SourcingRun,
  TierProgress,
  tiersOfRun,
} from '@sluice/seasons/runs';
import { DefaultTierDelays, SourcingSettings } from './sourcing-config.js';
import { checkDetail, checkScope, estimate, tiersOf } from './season-plan.js';
import { TierControl } from './tier-control.js';

interface Plan {
  options: SourcingOptions;
  scope: Scope;
  detail: Detail;
  pacing: Pacing;
  delays: Record<Tier, number>;
  dependencyRequests: DependencyRequests;
}

const SCOPED_TIERS: Tier[] = ['teamSeason', 'athleteSeason', 'coachSeason', 'groupSeason'];

export function pacingOf({ pacing, tierDelays }: SourcingOptions): Pacing {
  return pacing ?? (tierDelays ? 'Fixed' : 'Adaptive');
}

export function checkAddress(uri: string, espn: EspnSettings): Address {
  const address = addressOf(uri.includes('://') ? uri : `https://${uri.trim()}`, espn.host);
  if (address) return address;
  const leagues = SPORTS.map((sport) => ESPN_ORIGIN + LEAGUES[sport].path);
  const summary = `${SITE_ORIGIN}${LEAGUES.FootballNcaa.sitePath}/summary?event=401628334`;
  throw InvalidInputError.of(
    'uri',
    `must be a URL under one of: ${leagues.join(', ')}; or a scoreboard or a summary such as ${summary}`,
    leagues,
  );
}

/** Turns requests into runs. */
@Injectable()
export class SeasonIntake {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly tiers: TierControl,
    private readonly defaultDelays: DefaultTierDelays,
    private readonly settings: SourcingSettings,
    private readonly espn: EspnSettings,
  ) {}

  /** Starts a run for each year, or resumes and extends the one that it has. All are accepted, or none. */
  async requestSeasons(options: SourcingOptions, years: number[]): Promise<AcceptedSeason[]> {
    const plan: Plan = {
      options,
      scope: checkScope(options.sport, options.scope),
      detail: checkDetail(options.sport, options.detail),
      pacing: pacingOf(options),
      delays: this.defaultDelays.for(options.sport, options.sourceDataProvider, options.tierDelays ?? {}),
      dependencyRequests: this.dependencyRequests(options.enableDependencyRequests),
    };
    await this.checkOrigin();
    const runs = await this.database.transaction(async (tx) => {
      await lockSports(tx, [options.sport]);
      const accepted = [];
      for (const seasonYear of years) {
        accepted.push({ seasonYear, ...(await this.accept(tx, plan, seasonYear)) });
      }
      return accepted;
    });
    for (const run of runs) log.info({ ...run, sport: options.sport }, 'Accepted a season');
    return runs;
  }

  /** What a request would cost, and the runs that it would resume or widen. It stores nothing. */
  async preview(options: SourcingOptions, years: number[]): Promise<SourcingPreview> {
    const delays = this.defaultDelays.for(
      options.sport,
      options.sourceDataProvider,
      options.tierDelays ?? {},
    );
    const existingRuns = [];
    for (const year of years) {
      const run = await liveSeasonRun(this.database, options.sport, year);
      if (run)
        existingRuns.push({
          seasonYear: year,
          correlationId: run.id,
          state: run.state,
          scope: run.scope,
          detail: run.detail,
        });
    }
    return {
      ...estimate(
        options,
        years,
        this.espn.requestsPerSecond,
        pacingOf(options) === 'Fixed' ? delays : undefined,
      ),
      existingRuns,
    };
  }

  /** Starts a run of one document and its cascade. */
  async requestDocument({ uri, refresh }: DocumentRequest): Promise<AcceptedDocument> {
    const address = checkAddress(uri, this.espn);
    const { hash, sport, seasonYear, documentType } = address;
    await this.checkOrigin();
    return this.database.transaction(async (tx) => {
      const dependencyRequests = this.dependencyRequests(undefined);
      const fields = {
        kind: 'document',
        sport,
        seasonYear,
        scope: 'All',
        uri: address.uri,
        dependencyRequests,
      } as const;
      const run = await insertRun(tx, fields, { refresh });
      await insertDocumentTier(tx, run.id);
      const document = { ...seasonMessageOf(run), id: hash, parentId: null, uri: address.uri, documentType };
      const request = { ...document, tier: 'document', isTierItem: true } as const;
      await this.outbox.publish(tx, [
        message(SeasonEvents.documentRequested, request, { correlationId: run.id }),
      ]);
      return { correlationId: run.id, sourceUrlHash: hash, documentType };
    });
  }

  private dependencyRequests(given: unknown): DependencyRequests {
    return parseDependencyRequests(given, this.settings.enableDependencyRequests);
  }

  // A running fetcher has checked its own origin, and a deployed API may not have been told it.
  private async checkOrigin(): Promise<void> {
    if (!this.espn.baseUrl) {
      if (!this.database.embedded || (await liveServices(this.database)).has('espn-fetcher')) return;
    }
    await assertOrigin(this.database, this.espn.origin);
  }

  private async accept(tx: Transaction, plan: Plan, seasonYear: number) {
    const { options, scope, detail, pacing, dependencyRequests } = plan;
    const season = { kind: 'season', sport: options.sport, seasonYear } as const;
    const existing = await liveSeasonRun(tx, options.sport, seasonYear);
    const run = existing
      ? await this.extend(tx, existing, plan)
      : await insertRun(tx, { ...season, scope, detail, pacing, dependencyRequests }, options);
    const present = await tiersOfRun(tx, run.id);
    for (const tier of tiersOf(options).filter((wanted) => !present.some((other) => other.tier === wanted))) {
      await insertTier(tx, { runId: run.id, tier }, plan.delays[tier]);
      await this.tiers.ensureRecord(tx, run, tier);
      await reopenRun(tx, run.id);
    }
    await this.tiers.announce(tx, run);
    return { correlationId: run.id, isNew: !existing };
  }

  /** Applies what a later request adds. It never narrows a run, and what it leaves out stays as it was. */
  private async extend(tx: Transaction, before: SourcingRun, plan: Plan): Promise<SourcingRun> {
    const { options } = plan;
    const scope = options.scope && options.scope !== before.scope ? 'All' : before.scope;
    const setsDependencies = options.enableDependencyRequests != null;
    const detail = before.detail === 'full' ? 'full' : plan.detail;
    const changes = {
      scope,
      detail,
      ...((options.pacing ?? options.tierDelays) && { pacing: plan.pacing }),
      ...(setsDependencies && { dependencyRequests: plan.dependencyRequests }),
    };
    await changeRun(tx, before.id, changes, options);
    if (before.state === 'paused') await moveRun(tx, before.id, 'running');
    await changeIndexes(tx, { correlationId: before.id }, { scope, detail });
    const run = await findRun(tx, before.id);
    const present = await tiersOfRun(tx, run.id);
    const addsPlayers =
      options.include?.includes('playerGameStatistics') &&
      !present.some(({ tier }) => tier === 'playerGameStatistics');
    const listsMore = (tier: Tier) =>
      (scope !== before.scope && SCOPED_TIERS.includes(tier)) ||
      (detail !== before.detail && (tier === 'teamSeason' || isFilledByGames(tier, before.detail)));

    // A run of summaries may have read schedules, without following them to the core API's games.
    if (detail !== before.detail)
      await markEntriesStale(tx, { runId: run.id, tier: 'teamSeason', documentType: 'TeamSchedule' });
    for (const { tier, state } of present as (TierProgress & { tier: Tier })[]) {
      if (state === 'scheduled') await this.reschedule(tx, run, tier, options.tierDelays?.[tier]);
      // Only game rosters name the players' statistics, so they are read again, from the store.
      else if (options.refresh || (addsPlayers && tier === 'teamSeason'))
        await this.tiers.restart(tx, run, tier);
      else if (listsMore(tier)) await this.tiers.relist(tx, run, tier);
    }
    await this.tiers.retry(tx, run, setsDependencies ? ['failed', 'parked'] : ['failed']);
    return run;
  }

  private async reschedule(tx: Transaction, run: SourcingRun, tier: Tier, minutes?: number): Promise<void> {
    if (minutes != null) await rescheduleTier(tx, { runId: run.id, tier }, minutes);
  }
}
