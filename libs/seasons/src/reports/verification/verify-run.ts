import type { Transaction } from '@sluice/platform/database';
import type { SourcingRun } from '@sluice/seasons/runs';
import { recordGameGaps } from '../game-gap-store.js';
import { checkDocuments } from './document-checks.js';
import { gatherEvidence } from './evidence-store.js';
import { Findings } from './findings.js';
import { checkCoreGames, checkGameGaps } from './game-checks.js';
import { checkSeason } from './season-checks.js';

/** Compares a run's tables with what ESPN listed, and tells what ESPN lacks from what failed here. It records the games' gaps. */
export async function verifyRun(tx: Transaction, run: SourcingRun, now = new Date()) {
  const evidence = await gatherEvidence(tx, run);
  const findings = new Findings(evidence);
  checkDocuments(run, evidence, findings);
  await checkCoreGames(tx, evidence, findings);
  await recordGameGaps(tx, run, await checkGameGaps(tx, run, evidence, findings));
  if (run.kind === 'season') await checkSeason(tx, run, evidence, findings, now);
  return { report: findings.report(now), hashesToRepair: [...findings.hashesToRepair] };
}
