import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { createDataset, createNewsDeployment, paced, startOutlets } from '../news/support.js';
import { MODES } from '../support/deployment.js';
import { hasTool } from '../support/tools.js';
import { click, flawsOnAPhone, page, screenshot, sees, useBrowser, visit } from './browser.js';

describe.runIf(hasTool('chromium'))("the console's outlets", () => {
  let sluice;
  beforeAll(async () => {
    sluice = await createNewsDeployment(MODES.at(-1));
    await sluice.up(['provider-api', 'dataset-discovery', 'dataset-extraction']);
  });
  afterAll(() => sluice.close());
  useBrowser(() => sluice.url);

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
    await visit('datasets/Proof');
    await page
      .getByLabel('List of outlets:')
      .setInputFiles({ name: 'a.jsonl', mimeType: 'text/plain', buffer: Buffer.from(row) });
    await click('Upload');
    await sees(/1 row gave 1 article\..*Not used: score/);
    await screenshot('corpus-upload');

    const [{ id }] = await sluice.sql('SELECT id FROM articles WHERE source = $1', [site.host]);
    await visit(`articles/${id}`);
    await sees('Tags: Roads');
    await sees('An imported corpus');
    await screenshot('article-copies');

    const route = `datasets/Proof/${encodeURIComponent(site.host)}`;
    await visit(route);
    await click('Run now');
    await sees("Platform: WordPress. Listed by WordPress's REST API.");
    await screenshot('outlet-coverage');
    await page
      .getByRole('button', { name: /^Backfill \d/ })
      .first()
      .click();
    await page.getByRole('img', { name: 'Not proved: no day' }).waitFor();
    expect(
      await sluice.sql('SELECT count(*)::int FROM candidate_links WHERE source = $1', [site.host]),
    ).toEqual([{ count: 12 }]);
    expect(await flawsOnAPhone('outlet-coverage', route)).toEqual([]);
  });

  it('starts nothing for a paused outlet, and saves the typed recipe when it recovers stories', async () => {
    const route = '/api/datasets/Paused/sources/127.0.0.1:1';
    await createDataset(sluice, 'Paused', 'http://127.0.0.1:1/', { cron: null });
    await sluice.api('PATCH', route, { isPaused: true });
    await visit(`datasets/Paused/${encodeURIComponent('127.0.0.1:1')}`);
    await click('Run now');
    await sees('Nothing starts');
    await page.getByLabel('Body selector').fill('.story');
    await click('Recover stories');
    await sees('Saved. Reading');
    expect((await sluice.api('GET', route)).body.recipe).toEqual({ body: '.story' });
  });
});
