import { SluiceError } from '@sluice/platform/errors';
import type { Exchange } from '@sluice/platform/http';
import { readFile, stat } from 'node:fs/promises';
import type { RequestListener } from 'node:http';
import { type Listening, listen } from '../listen.js';

const MAX_FILE_BYTES = 400 << 20;

async function readExchanges(file: string): Promise<Exchange[]> {
  try {
    if ((await stat(file)).size > MAX_FILE_BYTES) throw new Error(`it is over ${MAX_FILE_BYTES >> 20} MB`);
    const lines = (await readFile(file, 'utf8')).trim().split('\n');
    const exchanges = lines.map((line) => JSON.parse(line) as Exchange);
    if (!exchanges.every(({ url }) => URL.canParse(url))) throw new Error('a line has no address');
    return exchanges;
  } catch (cause) {
    throw new SluiceError(`${file} is not a file of "sluice doctor --live --record"`, { cause });
  }
}

/** Answers as recorded. A query may hold the time of asking, so one that matches none takes the next of its path. */
function replaying(exchanges: Exchange[], localised: (text: string) => string): RequestListener {
  const turns = new Map<string, number>();
  return (request, response) => {
    const asked = new URL(request.url!, 'http://replay');
    const ofPath = exchanges.filter(({ url }) => new URL(url).pathname === asked.pathname);
    const turn = turns.get(asked.pathname) ?? 0;
    turns.set(asked.pathname, turn + 1);
    const exchange =
      ofPath.find(({ url }) => new URL(url).search === asked.search) ?? ofPath[turn % ofPath.length];
    if (!exchange) return void response.writeHead(404).end();
    if (!exchange.status) return void response.destroy();
    const headers = Object.entries(exchange.headers ?? {}).map(([name, value = '']) => [
      name,
      localised(value),
    ]);
    const body = localised(Buffer.from(exchange.body ?? '', 'base64').toString('latin1'));
    response.writeHead(exchange.status, headers.flat()).end(body, 'latin1');
  };
}

/**
 * Plays a recorded check. ESPN and the archives share `url`. Each of the outlet's origins gets a port, and its pages
 * link to those, so that a replay never leads to the real site.
 */
export async function startReplay(file: string, port?: number, host?: string) {
  const exchanges = await readExchanges(file);
  const ofOutlet = exchanges.filter(({ service }) => service === 'outlet');
  const sites = new Map<string, Listening>();
  const localised = (text: string) =>
    text.replace(/https?:\/\/[\w.:-]+/g, (origin) => sites.get(origin)?.url ?? origin);
  const apis = await listen(
    replaying(
      exchanges.filter((each) => !ofOutlet.includes(each)),
      (text) => text,
    ),
    port,
    host,
  );
  for (const origin of new Set(ofOutlet.map(({ url }) => new URL(url).origin))) {
    const own = ofOutlet.filter(({ url }) => new URL(url).origin === origin);
    sites.set(origin, await listen(replaying(own, localised), 0, host));
  }
  const home = ofOutlet.find(({ url }) => !url.endsWith('/robots.txt')) ?? ofOutlet[0];
  return {
    url: apis.url,
    outlet: home && localised(home.url.replace(/robots\.txt$/, '')),
    close: () => Promise.all([apis, ...sites.values()].map((server) => server.close())),
  };
}
