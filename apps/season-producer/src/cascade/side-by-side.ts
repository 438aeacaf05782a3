import type { DocumentType, Sport } from '@sluice/contracts';
import { lock, lockEach, type Transaction } from '@sluice/platform/database';
import { type Address, addressOf } from '@sluice/seasons/espn';
import { lockLedger, shareSport } from '@sluice/seasons/runs';
import type { Arrival } from './cascade.js';
import { type ArrivedDocument, writeOwnRows } from './own-rows.js';

const ATHLETE_TYPES: DocumentType[] = ['Athlete', 'AthleteSeason'];

/** The part of a game that each type of document replaces. Drives hold plays. */
const GAME_PARTS: Partial<Record<DocumentType, string>> = {
  EventLineScores: 'line scores',
  EventTeamStatistics: 'statistics',
  EventRoster: 'roster',
  PlayerGameStatistics: 'player',
  EventDrives: 'plays',
  EventPlays: 'plays',
  EventOdds: 'odds',
  EventProbabilities: 'probabilities',
};

/** A summary replaces all of its game's parts, so it takes the game alone. */
function gameLocks(addresses: Address[]) {
  return addresses.flatMap(({ sport, documentType, ids }) => {
    const [game, part] = [`game ${sport} ${ids.event}`, GAME_PARTS[documentType]];
    if (!part) return { name: game };
    return [{ name: game, isShared: true }, { name: `${game} ${part} ${ids.team} ${ids.athlete}` }];
  });
}

/**
 * Writes what a batch can beside other replicas, and then takes the sport's ledger for the rest. Every replica takes
 * its locks in one order: the sport, games and their parts, the sport's athletes, single athletes, the ledger.
 */
export async function writeSideBySide(tx: Transaction, sport: Sport, arrivals: Arrival[]) {
  const documents = arrivals.flatMap(({ document, cause, answer }): ArrivedDocument[] => {
    const address = addressOf(document.uri);
    if (address?.sport !== sport || answer === 'unavailable' || !('json' in answer)) return [];
    return [{ address, hash: address.hash, runId: cause.correlationId, tier: document.tier, ...answer }];
  });
  const isOfAthletes = arrivals.every(({ document }) =>
    ATHLETE_TYPES.includes(addressOf(document.uri)?.documentType ?? 'Other'),
  );
  const own = documents.filter(
    ({ address: { documentType } }) =>
      isOfAthletes || documentType === 'EventSummary' || documentType in GAME_PARTS,
  );
  const addresses = own.map(({ address }) => address);
  const athletes = `athletes ${sport}`;
  await shareSport(tx, sport);
  await lockEach(
    tx,
    isOfAthletes
      ? [
          { name: athletes, isShared: true },
          ...addresses.map(({ ids }) => ({ name: `${athletes} ${ids.id}` })),
        ]
      : gameLocks(addresses),
  );
  const written = await writeOwnRows(tx, sport, own);
  // A summary writes athletes under the ledger's lock, and a team wakes those that were parked on it.
  if (!isOfAthletes) await lock(tx, athletes);
  await lockLedger(tx, sport);
  return written;
}
