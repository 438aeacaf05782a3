import { InvalidInputError } from '@sluice/contracts';
import { describeError } from '@sluice/platform/errors';
import { CronExpressionParser } from 'cron-parser';

/** The first time past `after` that a cron expression names, in UTC. A bad one is refused as `field`. */
export function nextCronTime(field: string, expression: string, after: Date): Date {
  const text = expression.trim();
  try {
    // The parser would fill in missing fields, and so take "6" for a schedule.
    if (!/^@\w+$|^\S+(?:\s+\S+){4,5}$/.test(text)) throw new Error('it needs five or six fields');
    return CronExpressionParser.parse(text, { currentDate: after, tz: 'UTC' }).next().toDate();
  } catch (error) {
    throw InvalidInputError.of(
      field,
      `must be a cron expression such as "0 6 * * *": ${describeError(error)}`,
    );
  }
}
