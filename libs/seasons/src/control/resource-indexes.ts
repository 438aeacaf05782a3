import { Injectable } from '@nestjs/common';
import {
  InvalidInputError,
  type Page,
  type RecurringIndexRequest,
  type ResourceIndexChange,
  type ResourceIndexQuery,
  type ResourceIndexWithTicks,
} from '@sluice/contracts';
import { Database, type Sql, type Transaction } from '@sluice/platform/database';
import { ConflictError, NotFoundError } from '@sluice/platform/errors';
import { currentSeasonYear, EspnSettings, LEAGUES } from '@sluice/seasons/espn';
import {
  changeIndexes,
  countRun,
  deleteIndexes,
  findRun,
  hasGapsIn,
  hasWorkInFlight,
  insertIndex,
  insertRun,
  insertTier,
  lastEndedTick,
  lockFetches,
  lockSports,
  NO_CHECKPOINT,
  ResourceIndex,
  SourcingRun,
  tierIndexFields,
  TierProgress,
} from '@sluice/seasons/runs';
import { endRun, RunControl } from './run-control.js';
import { TierControl } from './tier-control.js';
import { SourcingSettings } from './sourcing-config.js';
import { nextTick, recurringTarget } from './recurring.js';

/** Reads and changes ResourceIndex records. */
@Injectable()
export class ResourceIndexes {
  constructor(
    private readonly database: Database,
    private readonly tiers: TierControl,
    private readonly runs: RunControl,
    private readonly settings: SourcingSettings,
    private readonly espn: EspnSettings,
  ) {}

  async list({
    page,
    pageSize,
    sport,
    ...filter
  }: ResourceIndexQuery): Promise<Page<ResourceIndexWithTicks>> {
    const where = { ...(sport && { sportId: sport }), ...filter };
    const paging = { order: { ordinal: 'ASC' }, skip: (page - 1) * pageSize, take: pageSize } as const;
    const [items, total] = await this.database.manager.findAndCount(ResourceIndex, { where, ...paging });
    return {
      items: await Promise.all(items.map((record) => this.withTicks(record))),
      total,
      page,
      pageSize,
    };
  }

  async get(id: string, sql: Sql = this.database): Promise<ResourceIndex> {
    const record = await sql.manager.findOneBy(ResourceIndex, { id });
    if (!record) throw new NotFoundError(`There is no ResourceIndex ${id}.`);
    return record;
  }

  async withTicks(record: ResourceIndex): Promise<ResourceIndexWithTicks> {
    if (!record.isRecurring || !record.correlationId) return { ...record, tickState: null, lastTick: null };
    const { state: tickState } = await findRun(this.database, record.correlationId);
    const tick = await lastEndedTick(this.database, record);
    if (!tick) return { ...record, tickState, lastTick: null };
    const hasGaps = hasGapsIn(tick.finalCounts ?? (await countRun(this.database, tick.id)));
    const lastTick = { correlationId: tick.id, state: tick.state, endedUtc: tick.lastProgressAt, hasGaps };
    return { ...record, tickState, lastTick };
  }

  async createRecurring(request: RecurringIndexRequest): Promise<ResourceIndex> {
    const now = new Date();
    const { cronExpression, isEnabled } = request;
    const schedule = {
      isRecurring: true,
      cronExpression,
      isEnabled,
      nextRunUtc: nextTick(cronExpression, now),
    };
    return this.get(
      await insertIndex(this.database, { ...recurringTarget(request, this.espn, now), ...schedule }),
    );
  }

  change(id: string, { isEnabled, cronExpression }: ResourceIndexChange): Promise<ResourceIndex> {
    return this.locked(id, async (tx, record) => {
      if (cronExpression != null && !record.isRecurring) {
        throw InvalidInputError.of('cronExpression', 'belongs to recurring records only');
      }
      const cron = cronExpression ?? record.cronExpression;
      await changeIndexes(
        tx,
        { id },
        {
          isEnabled: isEnabled ?? record.isEnabled,
          ...(cron !== null && { cronExpression: cron, nextRunUtc: nextTick(cron, new Date()) }),
        },
      );
      if (isEnabled && record.correlationId)
        await this.tiers.announce(tx, await findRun(tx, record.correlationId));
    });
  }

  /** Starts the record now, from its checkpoint. One that is sourced already stays so until it is reset. */
  process(id: string): Promise<ResourceIndex> {
    return this.locked(id, async (tx, record) => {
      if (!record.isEnabled) throw new ConflictError(`ResourceIndex ${id} is disabled. Enable it first.`);
      if (record.isRecurring) {
        const tick = record.correlationId ? await findRun(tx, record.correlationId) : undefined;
        if (tick?.state === 'paused')
          throw new ConflictError(`Its last tick, run ${tick.id}, is paused. Resume or cancel that first.`);
        return this.startTick(tx, record);
      }
      if (record.lastCompletedUtc) return;
      const run = await findRun(tx, record.correlationId!);
      const { state } = await tx.manager.findOneByOrFail(TierProgress, { runId: run.id, tier: record.tier });
      const isUnderWay = state === 'scheduled' || (state === 'sourcing' && record.isQueued);
      await (isUnderWay ? this.tiers.start(tx, run, record.tier) : this.tiers.restart(tx, run, record.tier));
    });
  }

  reset(id: string): Promise<ResourceIndex> {
    return this.locked(id, (tx) => changeIndexes(tx, { id }, NO_CHECKPOINT));
  }

  async deleteRecurring(id: string): Promise<void> {
    const { isRecurring, correlationId } = await this.get(id);
    if (!isRecurring)
      throw new ConflictError(`ResourceIndex ${id} is a tier of a season. Disable it, or cancel its run.`);
    await deleteIndexes(this.database, { id });
    const tick = correlationId === null ? undefined : await findRun(this.database, correlationId);
    if (tick?.state === 'running' || tick?.state === 'paused') await this.runs.cancel(tick.id);
  }

  /** Takes a recurring record's tick if it is due. One replica gets each, and one that would overlap is dropped. */
  async tick(id: string, now: Date): Promise<void> {
    await this.locked(id, async (tx, record) => {
      if (!record.isEnabled || !record.nextRunUtc || record.nextRunUtc > now) return;
      await changeIndexes(tx, { id }, { nextRunUtc: nextTick(record.cronExpression!, now) });
      await this.startTick(tx, record);
    });
  }

  private async startTick(tx: Transaction, record: ResourceIndex): Promise<void> {
    const { sportId: sport, tier, scope, detail, correlationId } = record;
    const previous =
      correlationId === null ? null : await tx.manager.findOneBy(SourcingRun, { id: correlationId });
    if (previous?.state === 'paused') return;
    if (previous?.state === 'running') {
      if (await hasWorkInFlight(tx, previous.id)) return;
      // A tick that is stuck, as behind a dead letter, would hold up every later one.
      await endRun(tx, previous.id, 'cancelled');
    }
    const year = record.seasonYear ?? currentSeasonYear(LEAGUES[sport], new Date());
    const target = tier === 'document' ? record : tierIndexFields(tier, sport, year, scope);
    const { uri, sourceUrlHash, seasonYear } = target;
    const dependencyRequests = { default: this.settings.enableDependencyRequests };
    const run = await insertRun(tx, {
      kind: 'recurring',
      sport,
      seasonYear,
      scope,
      detail,
      uri,
      dependencyRequests,
    });
    await insertTier(tx, { runId: run.id, tier }, 0);
    await changeIndexes(
      tx,
      { id: record.id },
      {
        ...NO_CHECKPOINT,
        uri,
        sourceUrlHash,
        correlationId: run.id,
      },
    );
    await this.tiers.start(tx, run, tier);
  }

  private locked(
    id: string,
    work: (tx: Transaction, record: ResourceIndex) => Promise<void>,
  ): Promise<ResourceIndex> {
    return this.database.transaction(async (tx) => {
      await lockSports(tx, [(await this.get(id, tx)).sportId]);
      await lockFetches(tx);
      await work(tx, await this.get(id, tx));
      return this.get(id, tx);
    });
  }
}
