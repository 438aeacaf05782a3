import { isRecord } from '@sluice/contracts';
import { blockEvidence, type HttpResponse, retryAfterMs } from '@sluice/platform/http';
import { type Address, addressOf, JsonView, MAX_PAGES } from '@sluice/seasons/espn';
import { isUtf8 } from 'node:buffer';
import { hasSettled } from '../requests/freshness.js';

/** What one request to ESPN came to. */
export type Outcome =
  | {
      kind: 'document';
      body: string;
      /** The same in UTF-8, as it is stored. */
      bytes: Buffer;
      /** The document's own address. A collection keeps the one asked for. */
      own: Address;
      seasonYear: number | null;
      pageCount: number;
      isSettledGame: boolean;
    }
  | { kind: 'unavailable' }
  | { kind: 'blocked'; reason: string; pauseMs?: number }
  | { kind: 'error'; reason: string; isPermanent?: boolean }
  /** ESPN as a whole is away, so no attempt is spent. */
  | { kind: 'outage'; reason: string; pauseMs: number }
  /** Nothing was sent, so no attempt is spent. */
  | { kind: 'postponed'; delayMs: number };

export const POSTPONED: Outcome = { kind: 'postponed', delayMs: 0 };

const MAX_PAUSE_MS = 86_400_000;
const MAX_NESTING = 100;

function nestsTooDeep(json: unknown): boolean {
  let level = [json];
  for (let depth = 0; depth < MAX_NESTING && level.length > 0; depth++) {
    level = level.flatMap((value) =>
      typeof value === 'object' && value !== null ? Object.values(value) : [],
    );
  }
  return level.length > 0;
}

function readDocument(received: Buffer, asked: Address, page: number, nowMs: number): Outcome {
  const text = received.toString('utf8');
  const body = text.replace(/^\uFEFF/, '');
  let json: unknown;
  try {
    json = JSON.parse(body);
  } catch {
    return { kind: 'error', reason: body.trim() ? 'The body is not JSON.' : 'The body is empty.' };
  }
  if (!isRecord(json) || Object.keys(json).length === 0)
    return { kind: 'error', reason: 'The body holds no document.' };
  const view = new JsonView(json);
  if (view.integer('error', 'code') === 404) return { kind: 'unavailable' };
  if (view.at('error').exists)
    return { kind: 'error', reason: `ESPN reports: ${view.text('error', 'message')}` };
  const pageCount = asked.isCollection ? (view.integer('pageCount') ?? 1) : 1;
  if (asked.isCollection && !Array.isArray(json.items) && view.integer('count') !== 0) {
    return { kind: 'error', reason: 'The body is not a collection.' };
  }
  if (asked.api === 'site' && !view.at(asked.documentType === 'Scoreboard' ? 'events' : 'header').exists)
    return {
      kind: 'error',
      reason: `The body is not ${asked.documentType === 'Scoreboard' ? 'a scoreboard' : "a game's summary"}.`,
    };
  if (pageCount > MAX_PAGES)
    return { kind: 'error', reason: `It has over ${MAX_PAGES} pages.`, isPermanent: true };
  // Only pages are ever serialised again, which deep nesting would break.
  if (Math.max(page, pageCount) > 1 && nestsTooDeep(json)) {
    return { kind: 'error', reason: `It nests over ${MAX_NESTING} levels deep.`, isPermanent: true };
  }
  const named = asked.isCollection || asked.api === 'site' ? undefined : addressOf(view.text('$ref') ?? '');
  const own = named?.sport === asked.sport && named.documentType === asked.documentType ? named : asked;
  const game =
    asked.documentType === 'EventSummary'
      ? view.at('header')
      : asked.documentType === 'Event'
        ? view
        : undefined;
  const seasonYear =
    own.seasonYear ?? game?.link('season')?.seasonYear ?? game?.integer('season', 'year') ?? null;
  const isSettledGame = game !== undefined && hasSettled(game, nowMs);
  const bytes = body.length === text.length && isUtf8(received) ? received : Buffer.from(body);
  return { kind: 'document', body, bytes, own, seasonYear, pageCount, isSettledGame };
}

export function readResponse(response: HttpResponse, asked: Address, page: number, nowMs: number): Outcome {
  const { status, headers, body } = response;
  const waitMs = retryAfterMs(headers['retry-after'], nowMs);
  // ESPN throttles with a bare 403.
  if (
    status === 403 ||
    status === 429 ||
    (status === 503 && (waitMs !== undefined || blockEvidence(response)))
  ) {
    return {
      kind: 'blocked',
      reason: `ESPN answered ${status}`,
      pauseMs: waitMs && Math.min(waitMs, MAX_PAUSE_MS),
    };
  }
  if (status === 404 || status === 410) return { kind: 'unavailable' };
  if (status !== 200)
    return { kind: 'error', reason: `ESPN answered ${status}.`, isPermanent: status === 400 };
  return readDocument(body, asked, page, nowMs);
}
