// The peer of news-unpaced.js: CheerioCrawler fetches, Readability on linkedom extracts, and PostgreSQL stores.
// It is sent its work by its parent, and stays until it is killed, so that its memory can be read.
import { CheerioCrawler, Configuration, log, LogLevel, RequestList } from '@crawlee/cheerio';
import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { once } from 'node:events';
import pg from 'pg';

const [{ urls, databaseUrl, concurrency }] = await once(process, 'message');
process.channel.ref();
const pool = new pg.Pool({ connectionString: databaseUrl });
await pool.query(`CREATE TABLE peer_articles (
  url text PRIMARY KEY, title text, byline text, published text, text text, html text COMPRESSION lz4,
  extracted_at timestamptz DEFAULT now())`);

log.setLevel(LogLevel.WARNING);
// Its fastest settings: a list in memory, no sessions, and full concurrency from the start.
Configuration.getGlobalConfig().set('persistStorage', false);
await new CheerioCrawler({
  requestList: await RequestList.open(null, urls),
  useSessionPool: false,
  persistCookiesPerSession: false,
  minConcurrency: concurrency,
  maxConcurrency: concurrency,
  async requestHandler({ request, body }) {
    const html = body.toString();
    const { title, byline, publishedTime, textContent } = new Readability(parseHTML(html).document).parse();
    await pool.query('INSERT INTO peer_articles VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING', [
      request.url,
      title,
      byline,
      publishedTime,
      textContent,
      html,
    ]);
  },
}).run();
