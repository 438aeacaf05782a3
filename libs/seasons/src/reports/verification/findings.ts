import {
  VERIFICATION_CHECKS,
  type VerificationCheckName,
  type VerificationFinding,
  type VerificationReport,
} from '@sluice/contracts';
import { addressOf } from '@sluice/seasons/espn';
import type { LedgerEntry } from '@sluice/seasons/runs';
import type { Evidence } from './evidence-store.js';

const MAX_FINDINGS = 500;

export const gameIdIn = (uri: string | null) => /(?:\/events\/|event=)(\d+)/.exec(uri ?? '')?.[1];

const tally = (findings: VerificationFinding[]) => ({
  espnLacks: findings.filter(({ cause }) => cause === 'espnLacks').length,
  failedHere: findings.filter(({ cause }) => cause === 'failedHere').length,
});

/** What the checks of one run have found, and the documents that a repair would ask for. */
export class Findings {
  readonly all: VerificationFinding[] = [];
  readonly hashesToRepair = new Set<string>();
  /** Documents and tiers that are on their way, and so are neither whole nor failed. */
  pending = 0;
  private readonly checked = new Map<VerificationCheckName, number>();

  constructor(private readonly evidence: Evidence) {}

  count(check: VerificationCheckName, things = 1): void {
    this.checked.set(check, (this.checked.get(check) ?? 0) + things);
  }

  lacks(check: VerificationCheckName, detail: string, uri: string | null = null): void {
    this.all.push({ check, cause: 'espnLacks', detail, uri, contestId: gameIdIn(uri) });
  }

  failed(
    check: VerificationCheckName,
    detail: string,
    entries: LedgerEntry[] = [],
    uri = entries[0]?.uri ?? null,
  ): void {
    this.all.push({ check, cause: 'failedHere', detail, uri, contestId: gameIdIn(uri) });
    for (const entry of entries) {
      this.hashesToRepair.add(entry.hash);
      // A game's status and scores are columns of its rows, so they are written again with it.
      const game = entry.documentType === 'Event' && addressOf(entry.uri)?.ids.event;
      for (const part of game ? this.evidence.columnsOfGame(game) : []) this.hashesToRepair.add(part.hash);
    }
  }

  hasFailed(check: VerificationCheckName): boolean {
    return this.all.some((finding) => finding.check === check && finding.cause === 'failedHere');
  }

  report(now: Date): VerificationReport {
    const { all, pending } = this;
    const totals = tally(all);
    return {
      verifiedUtc: now.toISOString(),
      passed: totals.failedHere === 0 && pending === 0,
      ...totals,
      ...(pending > 0 && { pending }),
      checks: VERIFICATION_CHECKS.map((name) => ({
        name,
        checked: this.checked.get(name) ?? 0,
        ...tally(all.filter(({ check }) => check === name)),
      })),
      findings: all.toSorted((a, b) => b.cause.localeCompare(a.cause)).slice(0, MAX_FINDINGS),
    };
  }
}
