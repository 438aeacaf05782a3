import type { DocumentType } from '@sluice/contracts';
import type { Address } from '@sluice/seasons/espn';

const BATCH_WEIGHT = 100;
/** A document that holds a whole game's plays is up to a megabyte, and a scoreboard up to twelve. */
const WEIGHTS: Partial<Record<DocumentType, number>> = {
  EventSummary: 10,
  EventDrives: 5,
  EventPlays: 5,
  Scoreboard: 50,
};

/** Splits documents into batches that are read and written together, so that memory stays level. */
export function* batchesOf<Item extends { address: Address }>(items: Item[]): Generator<Item[]> {
  let [batch, weight]: [Item[], number] = [[], 0];
  for (const item of items) {
    batch.push(item);
    if ((weight += WEIGHTS[item.address.documentType] ?? 1) < BATCH_WEIGHT) continue;
    yield batch;
    [batch, weight] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
