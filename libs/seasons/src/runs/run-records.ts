import type { RunTier, Scope, Sport, Tier } from '@sluice/contracts';
import { type Sql, type Transaction } from '@sluice/platform/database';
import { NotFoundError } from '@sluice/platform/errors';
import { type Address, addressIn, resourceIndexName, TIER_DEFINITIONS } from '@sluice/seasons/espn';
import { v7 as uuid } from 'uuid';
import { type ResourceIndex } from '../resource-index/resource-index.entity.js';
import { SourcingRun } from './sourcing-run.entity.js';
import { lockSports } from './ledger.js';

export async function findRun(sql: Sql, id: string): Promise<SourcingRun> {
  const run = await sql.manager.findOneBy(SourcingRun, { id });
  if (!run) throw new NotFoundError(`There is no run ${id}.`);
  return run;
}

/** The run as it is once its sport is locked. */
export async function lockRun(tx: Transaction, id: string): Promise<SourcingRun> {
  await lockSports(tx, [(await findRun(tx, id)).sport]);
  return findRun(tx, id);
}

export const hasEnded = ({ state }: SourcingRun) => state === 'cancelled' || state === 'rolledBack';

type NewRun = Pick<SourcingRun, 'kind' | 'sport' | 'seasonYear' | 'scope' | 'dependencyRequests'> &
  Partial<SourcingRun>;

export async function insertRun(
  tx: Transaction,
  fields: NewRun,
  { refresh = false } = {},
): Promise<SourcingRun> {
  const id = uuid();
  const defaults = { id, provider: 'Espn', pacing: 'Adaptive', state: 'running' } as const;
  await tx.manager.insert(SourcingRun, {
    ...defaults,
    ...fields,
    ...(refresh && { refreshedAt: () => 'now()' }),
  });
  return findRun(tx, id);
}

export async function insertTier(
  tx: Transaction,
  runId: string,
  tier: RunTier,
  delayMinutes: number,
): Promise<void> {
  await tx.query(
    `INSERT INTO run_tiers (run_id, tier, state, delay_minutes, due_at)
     VALUES ($1, $2, 'scheduled', $3, now() + $3::float8 * interval '1 minute')`,
    [runId, tier, delayMinutes],
  );
}

export function addressFields(address: Address) {
  return {
    name: resourceIndexName(address),
    sportId: address.sport,
    uri: address.uri.replace('http:', 'https:'),
    sourceUrlHash: address.hash,
    isSeasonSpecific: address.seasonYear !== null,
  };
}

/** The fields of a tier's ResourceIndex record. */
export function tierIndexFields(tier: Tier, sport: Sport, seasonYear: number, scope: Scope) {
  const { documentType, shape, path } = TIER_DEFINITIONS[tier];
  const address = addressFields(addressIn(sport, path(seasonYear)));
  return {
    ...address,
    provider: 'Espn',
    documentType,
    shape,
    seasonYear,
    tier,
    scope,
  } satisfies Partial<ResourceIndex>;
}
