import path from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { createDataset, createNewsDeployment, paced, startOutlets } from '../news/support.js';
import { MODES } from '../support/deployment.js';
import { hasTool, toolPath } from '../support/tools.js';

describe.runIf(hasTool('chromium'))("the console's outlets", () => {
  let sluice, browser, page;
  const sees = (text) => page.getByText(text).first().waitFor();

  /** Checks the page for accessibility, and saves what it looks like when SLUICE_TEST_SCREENSHOTS names a folder. */
  async function inspect(name) {
    await page.evaluate(axe.source);
    expect((await page.evaluate('axe.run()')).violations.map(({ id }) => id)).toEqual([]);
    const folder = process.env.SLUICE_TEST_SCREENSHOTS;
    if (folder) await page.screenshot({ path: path.join(folder, `${name}.png`), fullPage: true });
  }

  beforeAll(async () => {
    sluice = await createNewsDeployment(MODES.at(-1));
    const args = [
      '--disable-background-networking',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ];
    [browser] = await Promise.all([
      chromium.launch({ executablePath: toolPath('chromium'), args }),
      sluice.up(['provider-api', 'dataset-discovery', 'dataset-extraction']),
    ]);
    page = await browser.newPage({ viewport: { width: 1280, height: 700 } });
    page.setDefaultTimeout(60_000);
  });
  afterAll(async () => {
    await browser?.close();
    await sluice.close();
  });

  it('takes a corpus, shows its copy, and fills the days that no listing has proved', async () => {
    const news = await startOutlets({ outlets: 1, styles: ['wordpress-api'], articles: 12, days: 24 });
    const [site] = news.sites;
    await createDataset(sluice, 'Proof', news.sourceList(), paced(0, { daysBack: 7, cron: null }));
    const { url, title, publishedAt, text } = site.truth().at(-1);
    const row = JSON.stringify({
      url,
      title,
      date_publish: publishedAt,
      maintext: text,
      tags: ['Roads'],
      score: 1,
    });
    await page.goto(`${sluice.url}/#/datasets/Proof`);
    await page
      .getByLabel('List of outlets:')
      .setInputFiles({ name: 'a.jsonl', mimeType: 'text/plain', buffer: Buffer.from(row) });
    await page.getByRole('button', { name: 'Upload' }).click();
    await sees(/1 row gave 1 article\..*Not used: score/);
    await inspect('corpus-upload');

    const [{ id }] = await sluice.sql('SELECT id FROM articles');
    await page.goto(`${sluice.url}/#/articles/${id}`);
    await sees('Tags: Roads');
    await inspect('article-copies');

    await sluice.api('POST', '/api/datasets/Proof/run');
    await page.goto(`${sluice.url}/#/datasets/Proof/${encodeURIComponent(site.host)}`);
    await sees("Platform: WordPress. Listed by WordPress's REST API.");
    await inspect('outlet-coverage');
    await page
      .getByRole('button', { name: /^Backfill \d/ })
      .first()
      .click();
    await page.getByRole('img', { name: 'Not proved: no day' }).waitFor();
    expect(await sluice.sql('SELECT count(*)::int FROM candidate_links')).toEqual([{ count: 12 }]);
  });
});
