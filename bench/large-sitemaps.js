// Discovers nine outlets at once, each with a legal sitemap of 27 MB, and prints the job's peak memory. Linux only.
// usage: DATABASE_URL=… node bench/large-sitemaps.js [SLUICE_ROOT]      (an empty database; the store is then outside the job)
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { resolve } from 'node:path';

const cli = resolve(process.argv[2] ?? '.', 'bin/sluice.js');
const env = {
  ...process.env,
  SLUICE_ALLOW_PRIVATE_HOSTS: '127.0.0.1',
  INTER_REQUEST_MIN: '0',
  INTER_REQUEST_MAX: '0',
  NEWS_TIMEOUT_SECONDS: '120',
};
const entry = (n) =>
  `<url><loc>/news/council-approves-the-budget-${n}</loc><lastmod>${new Date(1.6e12 + n * 1e6).toISOString()}</lastmod><image:image><image:caption>${'The council’s vote. '.repeat(18)}</image:caption></image:image></url>`;
const sitemap = Buffer.from(
  `<urlset>${Array.from({ length: 50_000 }, (_, n) => entry(n)).join('')}</urlset>`,
);

const servers = Array.from({ length: 9 }, () =>
  createServer(({ url }, response) =>
    url === '/sitemap.xml' ? response.end(sitemap) : response.writeHead(404).end(),
  ).listen(0, '127.0.0.1'),
);
await Promise.all(servers.map((server) => once(server, 'listening')));
const input = servers.map((server) => `http://127.0.0.1:${server.address().port}/`).join('\n');
execFileSync(process.execPath, [cli, 'dataset', 'import', 'Large', '-'], { env, input });

const job = spawn(process.execPath, [cli, 'discover-urls', '--dataset', 'Large', '--json'], {
  env,
  stdio: ['ignore', 'pipe', 'ignore'],
});
let [peakKb, output] = [0, ''];
job.stdout.on('data', (text) => (output += text));
const watch = setInterval(
  () =>
    (peakKb = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${job.pid}/status`, 'utf8'))?.[1] ?? peakKb)),
  50,
);
job.on('exit', () => clearInterval(watch));
await once(job, 'close');
for (const server of servers) server.close().closeAllConnections();
console.log(
  `9 sitemaps of ${(sitemap.length / 1e6).toFixed(0)} MB: ${JSON.parse(output).discovered} links, peak memory ${Math.round(peakKb / 1024)} MiB`,
);
