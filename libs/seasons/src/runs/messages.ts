import {
  type DocumentCreated,
  type DocumentMessage,
  MAX_INLINE_DOCUMENT_BYTES,
  type SeasonMessage,
} from '@sluice/contracts';
import type { StoredDocument } from '@sluice/seasons/documents';
import type { LedgerEntry } from './ledger.entity.js';
import type { SourcingRun } from './sourcing-run.entity.js';

export function seasonMessageOf({ provider, sport, seasonYear }: SeasonMessage): SeasonMessage {
  return { provider, sport, seasonYear };
}

export function documentMessageOf(run: SourcingRun, entry: LedgerEntry): DocumentMessage {
  const { hash: id, parentId, uri, documentType, tier, isTierItem } = entry;
  return { ...seasonMessageOf(run), id, parentId, uri, documentType, tier, isTierItem };
}

export function documentCreated(
  request: DocumentMessage,
  { sourceUrlHash, body }: StoredDocument,
): DocumentCreated {
  const fits =
    body.length <= MAX_INLINE_DOCUMENT_BYTES && Buffer.byteLength(body) <= MAX_INLINE_DOCUMENT_BYTES;
  return { ...request, sourceUrlHash, documentJson: fits ? body : null };
}
