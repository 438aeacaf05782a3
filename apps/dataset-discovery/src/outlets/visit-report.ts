import type { OutletSurvey } from './outlet-survey.js';
import type { Intake } from './proofs.js';

export interface VisitReport {
  host: string;
  /** Links in the window, up to the cap. */
  found: number;
  /** Those that the dataset did not have. */
  added: number;
  /** Links in the window that the cap left, and that the dataset does not have. */
  left: number;
  /** The days of the oldest and the newest story that the listings show, whatever the window. */
  listedFrom: string | null;
  listedUntil: string | null;
  /** Why nothing could be read. */
  error: string | null;
  /** What was left out, such as listings that could not be read while others could. */
  warnings: string[];
  /** True when another try may find more. */
  isIncomplete: boolean;
  /** The host was paused during the visit, so the outlet is still due. What had been read is stored. */
  isInterrupted: boolean;
}

type Counts = Pick<VisitReport, 'found' | 'left' | 'listedFrom' | 'listedUntil'>;

const MAX_WARNINGS = 6;

const dayOf = (date: Date | null | undefined): string | null => date?.toISOString().slice(0, 10) ?? null;

/** Says where the window was not covered: by the cap, by how far the listings reach, or for lack of dates. */
function windowWarnings(survey: OutletSurvey, { added, undated }: Intake, counts: Counts): string[] {
  const { isBackfill, maxArticles, since } = survey.selection.window;
  const { found, left, listedFrom, listedUntil } = counts;
  const hasUnreadSitemaps = survey.hasUnreadSitemaps && (added > 0 || isBackfill);
  const warnings: string[] = [];
  const rest =
    left > 0
      ? `${hasUnreadSitemaps ? 'at least ' : ''}${left} more were left`
      : 'older sitemaps were not read';
  if (isBackfill && (left > 0 || hasUnreadSitemaps))
    warnings.push(
      `the backfill stopped at the newest ${maxArticles} links, and ${rest}; for older ones, give an earlier --until`,
    );
  else if (left > 0 || hasUnreadSitemaps)
    warnings.push(
      `it took the newest ${maxArticles} links, and ${rest}; raise --max-articles, or backfill with --since`,
    );
  if (!isBackfill) return warnings;

  const reach = listedFrom
    ? `its listings reach from ${listedFrom} to ${listedUntil}`
    : 'its listings date no story';
  if (found === 0) warnings.push(`nothing was found in the period: ${reach}`);
  else if (since && listedFrom && listedFrom > dayOf(since)! && !survey.isProved())
    warnings.push(`nothing was found before ${listedFrom}: ${reach}`);
  if (undated.length > 0)
    warnings.push(`${undated.length} links have no date and were left; without --until they are taken`);
  return warnings;
}

/** It was read, and shows no story of any time. A listing that holds them all may say so, and be right. */
export function listsNothing(survey: OutletSurvey): boolean {
  const { isEmpty, window, listed } = survey.selection;
  return isEmpty && !window.isBackfill && !listed.from && survey.holders().length === 0;
}

export function reportOf(survey: OutletSurvey, intake: Intake, interruption?: Error): VisitReport {
  const { reader, selection } = survey;
  const counts = {
    found: intake.selected.length,
    added: intake.added,
    // If the dataset has all the next oldest, an earlier backfill has taken the rest too.
    left: intake.left.length > 0 ? intake.left.length + intake.forgotten : 0,
    listedFrom: dayOf(selection.listed.from),
    listedUntil: dayOf(selection.listed.until),
  };
  const problems = [
    ...reader.problems,
    ...(interruption ? [`the visit was cut short: ${interruption.message}`] : []),
  ];
  const isBroken =
    !interruption && (!reader.hasReadAny || (selection.isEmpty && problems.length > 0 && !survey.isProved()));
  const isEmpty = !interruption && !isBroken && listsNothing(survey);
  const warnings = [
    ...windowWarnings(survey, intake, counts),
    ...selection.warnings,
    ...(isEmpty ? ['it lists no links'] : []),
    ...problems,
  ];
  return {
    host: selection.scope.outletKey,
    ...counts,
    error: isBroken ? problems.slice(0, MAX_WARNINGS).join('; ') || 'nothing could be read' : null,
    warnings: isBroken ? [] : warnings.slice(0, MAX_WARNINGS),
    isIncomplete: reader.isIncomplete || isEmpty,
    isInterrupted: interruption !== undefined,
  };
}
