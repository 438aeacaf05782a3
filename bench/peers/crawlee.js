// A peer: Crawlee's HttpCrawler fetches, Readability on linkedom parses each page once, and PostgreSQL stores it.
// It reads its work from a file, prints "done", and stays until its input closes, so that its memory can be read.
import { Configuration, HttpCrawler, log, LogLevel, RequestList } from '@crawlee/http';
import { Sitemap } from '@crawlee/utils';
import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { readFileSync } from 'node:fs';
import pg from 'pg';

const { urls, sitemaps, databaseUrl, concurrency } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const pool = new pg.Pool({ connectionString: databaseUrl });

log.setLevel(LogLevel.WARNING);
// Its fastest settings: a list in memory, no sessions, and full concurrency from the start.
Configuration.getGlobalConfig().set('persistStorage', false);
await new HttpCrawler({
  requestList: await RequestList.open(null, urls ?? (await Sitemap.load(sitemaps)).urls),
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
console.log('done');
process.stdin.resume();
