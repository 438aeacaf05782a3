import { findBrowser, startBrowser } from '@sluice/news/rendering';
import { describeError } from '@sluice/platform/errors';
import { type Check, failed, passed, skipped, warning } from './check.js';

const NAME = 'browser';
const INSTALL =
  'install Chromium ("apt install chromium chromium-sandbox"), or give its path in SLUICE_BROWSER';

/** Starts the browser as a run would, and asks it for no page. */
export async function checkBrowser(): Promise<Check> {
  let path: string | undefined;
  try {
    path = findBrowser();
  } catch (error) {
    return failed(NAME, describeError(error), `Unset it, or ${INSTALL}.`);
  }
  if (!path && process.env.SLUICE_BROWSER)
    return skipped(NAME, 'SLUICE_BROWSER is off, so no page is rendered.');
  if (!path) return skipped(NAME, `There is none. To read pages that need JavaScript, ${INSTALL}.`);
  try {
    const { chromium, connection } = await startBrowser(path);
    const version = connection.version();
    chromium.close();
    await chromium.ended;
    return passed(NAME, `Chromium ${version} at ${path} starts with its sandbox on.`);
  } catch (error) {
    const fix =
      'Its sandbox needs user namespaces, or the package chromium-sandbox. To work without it, set SLUICE_BROWSER=off.';
    return warning(NAME, describeError(error), fix);
  }
}
