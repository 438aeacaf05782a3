import { loadCrawlConfig } from '@sluice/news/crawling';
import { declaredSettings, loadSettings, ServerSettings } from '@sluice/platform/config';
import { describeError, UsageError } from '@sluice/platform/errors';
import { DefaultTierDelays } from '@sluice/seasons/control';
import { assertSafeToBind } from '../../../../provider-api/src/http/access.guard.js';
import { SERVICES } from '../../service-catalog.js';
import { type Check, failed, passed, warning } from './check.js';

const NAME = 'configuration';
const OWN_VARIABLE = /^(SLUICE|ESPN|NEWS)_/;
// Kubernetes adds variables of its own for each Service, and tests have theirs.
const FOREIGN_VARIABLE = /^SLUICE_TEST_|_SERVICE_(HOST|PORT)|_PORT(_\d+_|$)/;

/** Rules that span variables, or read a file. */
const CROSS_CHECKS = [
  () => assertSafeToBind(loadSettings(ServerSettings)),
  () => loadCrawlConfig(),
  () => new DefaultTierDelays(),
];

async function complaintsOf(checks: (() => unknown)[]): Promise<string[]> {
  const outcomes = await Promise.allSettled(checks.map(async (check) => check()));
  return outcomes.flatMap((outcome) => {
    if (outcome.status === 'fulfilled') return [];
    const text = describeError(outcome.reason);
    return outcome.reason instanceof UsageError ? text.split('\n') : [text];
  });
}

export async function checkConfiguration(): Promise<Check[]> {
  // Importing a service declares its settings.
  const onLoading = await complaintsOf(Object.values(SERVICES));
  const settings = declaredSettings();
  const onReading = await complaintsOf([
    ...settings.map(
      ({ settingsClass }) =>
        () =>
          loadSettings(settingsClass),
    ),
    ...CROSS_CHECKS,
  ]);
  const known = new Set(settings.flatMap(({ variables }) => variables));
  const complaints = [...new Set([...onLoading, ...onReading])];
  const unknown = Object.keys(process.env).filter(
    (name) => OWN_VARIABLE.test(name) && !FOREIGN_VARIABLE.test(name) && !known.has(name),
  );
  return [
    ...complaints.map((complaint) =>
      failed(NAME, complaint, 'Correct the variable, or unset it to use the default.'),
    ),
    ...(complaints.length === 0 ? [passed(NAME, "Every service's settings are valid.")] : []),
    ...unknown.map((name) =>
      warning(
        NAME,
        `Sluice reads no variable named ${name}.`,
        'Check its spelling in docs/reference/configuration.md.',
      ),
    ),
  ];
}
