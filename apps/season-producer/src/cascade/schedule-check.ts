import { Injectable } from '@nestjs/common';
import { SeasonEvents } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import { type Cause, message, Outbox } from '@sluice/platform/messaging';
import { log } from '@sluice/platform/telemetry';
import { readDocuments } from '@sluice/seasons/documents';
import { type Address, addressIn, linksIn, summaryAddress, viewOf } from '@sluice/seasons/espn';
import { type Coverage, findCoverage } from '@sluice/seasons/reports';
import { documentMessageOf, type SourcingRun } from '@sluice/seasons/runs';
import { LedgerBatch } from './ledger-batch.js';

const UNCONFIRMED = "It may lack games, and the teams' schedules could not settle that.";

/** The summaries of the games that the stored schedules list. */
async function scheduledGames(
  tx: Transaction,
  run: SourcingRun,
  { schedules }: Coverage,
): Promise<Address[]> {
  const stored = await readDocuments(
    tx,
    schedules.map(({ hash }) => hash),
  );
  const links = [...stored.values()].flatMap(({ body }) => linksIn(viewOf(body)));
  const games = links.filter(({ sport, documentType }) => sport === run.sport && documentType === 'Event');
  return games.map(({ ids }) => summaryAddress(run.sport, ids.event!));
}

/**
 * When a season's scoreboards are in doubt, reads its teams' schedules, and then the games that only they list. If they
 * cannot settle the doubt, the suspect lists fail, so that a retry asks ESPN for them again.
 */
@Injectable()
export class ScheduleCheck {
  constructor(private readonly outbox: Outbox) {}

  /** Called when the tier of games has nothing left open. Returns true if it has given the tier more to do. */
  async findsMore(tx: Transaction, run: SourcingRun, cause: Cause): Promise<boolean> {
    const coverage = await findCoverage(tx, run, new Date());
    const { teams, scoreboards, doubts, isConfirmed, suspects } = coverage;
    // A scoreboard that could not be fetched has failed the run already, and a retry brings it here again.
    if (doubts.length === 0 || scoreboards.some(({ state }) => state === 'failed')) return false;

    const schedules = teams.map(({ id }) =>
      addressIn(run.sport, `/seasons/${run.seasonYear}/teams/${id}/events`),
    );
    if (run.detail === 'summary' && (await this.request(tx, run, schedules, cause))) {
      log.info({ correlationId: run.id, doubts }, "Reading the teams' schedules, to check the scoreboards");
      return true;
    }
    // Full detail has the games from the core API, and goes without summaries where there is no site API.
    const wantsSummaries = run.detail === 'summary' || scoreboards.some(({ state }) => state === 'processed');
    if (wantsSummaries && (await this.request(tx, run, await scheduledGames(tx, run, coverage), cause)))
      return true;
    if (isConfirmed) return false;

    const ledger = new LedgerBatch(tx);
    for (const entry of suspects)
      ledger.change(entry, { state: 'failed', cause: 'doubtful', reason: UNCONFIRMED });
    await ledger.save();
    return false;
  }

  /** Returns false if the run has them all already. */
  private async request(
    tx: Transaction,
    run: SourcingRun,
    addresses: Address[],
    cause: Cause,
  ): Promise<boolean> {
    const ledger = new LedgerBatch(tx);
    await ledger.load(addresses.map(({ hash }) => ({ runId: run.id, hash })));
    const place = { tier: 'teamSeason', parentId: null, state: 'requested' } as const;
    const opened = addresses.flatMap((address) => ledger.open(run.id, address, place) ?? []);
    await ledger.save();
    await this.outbox.publish(
      tx,
      opened.map((entry) => message(SeasonEvents.documentRequested, documentMessageOf(run, entry), cause)),
    );
    return opened.length > 0;
  }
}
