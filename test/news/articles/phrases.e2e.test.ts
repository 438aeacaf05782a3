import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { seededRandom } from '../../../dist/libs/news/src/analysis/index.js';
import { countArticles, indexArticles, listArticles } from '../../../dist/libs/news/src/articles/index.js';
import { SCHEMAS } from '../../../dist/apps/cli/src/schemas.js';
import { openDatabase } from '../../../dist/libs/platform/src/database/index.js';
import { storeOf } from '../../platform/database/stores.js';
import { createDeployment, MODES } from '../../support/deployment.js';
import { storeArticles } from './stored-articles.js';

const WORDS =
  `mayor Jane board boards school of the and O'Neil well-known a.test/it's?b&c|(d 3.5 back\\slash`.split(' ');
const random = seededRandom(7);
const pick = (items) => items[Math.floor(random() * items.length)];
const words = (count) => Array.from({ length: count }, () => pick(WORDS)).join(' ');
const term = () =>
  pick(['', '', '', '-', 'or ']) + pick([words(1), `"${words(2)}"`, `"${words(pick([2, 3, 4, 7]))}"`]);

describe.each(MODES)('a search for phrases, %s', (mode) => {
  let deployment, database;
  beforeAll(async () => {
    deployment = await createDeployment(mode);
    database = await openDatabase(SCHEMAS, storeOf(deployment));
    // The last is longer than positions go.
    const texts = [
      ...Array.from({ length: 60 }, (_, index) => words(1 + index)),
      `${'b c '.repeat(8300)}${words(30)}`,
    ];
    const articles = texts.map((text, index) => ({
      url: `http://herald.test/${index}`,
      title: words(2),
      text,
    }));
    const ids = await storeArticles((text, values) => database.query(text, values), 'Mizzou', articles);
    await database.transaction((tx) =>
      indexArticles(
        tx,
        articles.map((article, i) => ({ ...article, id: ids[i] })),
      ),
    );
  });
  afterAll(async () => {
    await database?.close();
    await deployment?.close();
  });

  it('finds exactly what reading every article finds', async () => {
    let found = 0;
    for (let round = 0; round < 200; round++) {
      const search = Array.from({ length: pick([1, 1, 2, 3]) }, term).join(' ');
      const { items } = await listArticles(database, { q: search, limit: 100 });
      const read = await database.query(
        `SELECT article_id AS id FROM article_search WHERE (words @@ websearch_to_tsquery('english', $1)) IS TRUE`,
        [search],
      );
      expect(new Set(items.map(({ id }) => id)), search).toEqual(new Set(read.map(({ id }) => id)));
      expect(await countArticles(database, { q: search }), search).toBe(read.length);
      found += Number(read.length > 0);
    }
    expect(found).toBeGreaterThan(50);
  });
});
