import { BulkSeasonRequest, DocumentRequest, parseRequest, type SourcingEstimate } from '@sluice/contracts';
import { loadSettings } from '@sluice/platform/config';
import type { Database } from '@sluice/platform/database';
import {
  checkAddress,
  checkDetail,
  checkScope,
  DefaultTierDelays,
  estimate,
  pacingOf,
  SeasonIntake,
  yearsOf,
} from '@sluice/seasons/control';
import { EspnSettings } from '@sluice/seasons/espn';
import { type JsonOption, printNote, printResult } from '../command-kit.js';
import { textTable } from '../text-table.js';
import { parseTierDelays, parseYears, sportOf, type SportOption } from './arguments.js';
import { assertWhole, followRuns, missingServices, withSeasons } from './follow-runs.js';
import { count, duration, runsText } from './status-text.js';

interface FetchOptions extends JsonOption {
  refresh?: boolean;
  wait?: boolean;
}

interface SourceOptions extends SportOption, FetchOptions {
  scope?: string;
  detail?: string;
  include?: string[];
  tierDelays?: string[];
  pacing?: string;
  dependencyRequests?: boolean;
  dryRun?: boolean;
}

const oneOrMany = <T>(runs: T[]) => (runs.length === 1 ? runs[0]! : { runs });

function estimateText({ tiers, requests, seconds, requestsPerSecond, notes }: SourcingEstimate): string {
  const total = `About ${count(requests)} requests, or ${duration(seconds)} at ${requestsPerSecond} a second.`;
  return [textTable(tiers), total, ...notes].join('\n');
}

async function hintIfIdle(database: Database): Promise<void> {
  const missing = await missingServices(database);
  if (missing.length === 0) return;
  printNote(`The request is stored, and waits for ${missing.join(', ')}. Run "sluice up", or add --wait.`);
}

export async function source(yearTexts: string[], options: SourceOptions): Promise<void> {
  const request = parseRequest(BulkSeasonRequest, {
    sport: sportOf(options),
    seasonYears: parseYears(yearTexts),
    scope: options.scope,
    detail: options.detail,
    include: options.include,
    tierDelays: options.tierDelays && parseTierDelays(options.tierDelays),
    pacing: options.pacing,
    refresh: options.refresh,
    enableDependencyRequests: options.dependencyRequests,
  });
  const years = yearsOf(request, new Date());
  checkScope(request.sport, request.scope);
  checkDetail(request.sport, request.detail);
  if (options.dryRun) {
    const delays = new DefaultTierDelays().for(request.sport, request.sourceDataProvider, request.tierDelays);
    const rate = loadSettings(EspnSettings).requestsPerSecond;
    return printResult(
      options,
      estimate(request, years, rate, pacingOf(request) === 'Fixed' ? delays : undefined),
      estimateText,
    );
  }
  await withSeasons(async (app, database) => {
    const accepted = await app.get(SeasonIntake).requestSeasons(request, years);
    const acceptedText = accepted
      .map(
        (run) =>
          `${request.sport} ${run.seasonYear}: run ${run.correlationId}${run.isNew ? '' : ', which it had already, is resumed'}`,
      )
      .join('\n');
    if (!options.wait) {
      printResult(options, oneOrMany(accepted), () => acceptedText);
      return hintIfIdle(database);
    }
    printNote(acceptedText);
    const ids = accepted.map(({ correlationId }) => correlationId);
    const runs = await followRuns(app, database, ids);
    printResult(options, oneOrMany(runs), () => runsText(runs));
    assertWhole(runs);
  });
}

export async function fetchDocument(uri: string, options: FetchOptions): Promise<void> {
  const request = parseRequest(DocumentRequest, { uri, refresh: options.refresh });
  checkAddress(uri, loadSettings(EspnSettings));
  await withSeasons(async (app, database) => {
    const accepted = await app.get(SeasonIntake).requestDocument(request);
    if (!options.wait) {
      printResult(options, accepted, () => `${accepted.documentType}: run ${accepted.correlationId}`);
      return hintIfIdle(database);
    }
    const runs = await followRuns(app, database, [accepted.correlationId]);
    printResult(options, { ...accepted, ...runs[0]! }, () => runsText(runs));
    assertWhole(runs);
  });
}
