import { AddressGuard, decompress, HttpClient, ProxySettings, readAll } from '@sluice/platform/http';
import fc from 'fast-check';
import { execFileSync, spawn } from 'node:child_process';
import dns from 'node:dns';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startNameServer } from '../../support/name-server.js';
import { scratchFolder } from '../../support/deployment.js';

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

function client(options = {}) {
  const sender = new HttpClient({
    guard: new AddressGuard('127.0.0.1'),
    proxies: new ProxySettings({}),
    ...options,
  });
  onTestFinished(() => sender.close());
  return (url, more = {}) => sender.request({ url, ...more });
}

/** A site whose certificate comes from an authority that it does not send. */
function siteWithoutChain() {
  const cwd = scratchFolder();
  const request = (name, more = '') =>
    execFileSync(
      'openssl',
      `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.pem${more}`.split(
        ' ',
      ),
      { cwd, stdio: 'ignore' },
    );
  request('issuer');
  request('site', ' -CA issuer.pem -CAkey issuer.key');
  return listen(
    https.createServer({ key: readFileSync(`${cwd}/site.key`), cert: readFileSync(`${cwd}/site.pem`) }),
  );
}

async function useNameServer(answerFor) {
  const server = await startNameServer(answerFor);
  const usual = dns.getServers();
  dns.setServers([server.address]);
  onTestFinished(() => {
    dns.setServers(usual);
    server.close();
  });
}

it('reaches a host over IPv4 when its IPv6 address is known first', async () => {
  await useNameServer(() => 'ipv6-first');
  const port = await listen(http.createServer((_request, response) => response.end()));
  expect((await client()(`http://gazette.test:${port}/`)).status).toBe(200);
});

it('waits for a slow connection to a host that has both kinds of address', async () => {
  // A stopped server with a full backlog drops the first SYN, so the connection takes a second.
  const script = `const server = require('http').createServer((_, response) => response.end());
    server.listen({ port: 0, host: '127.0.0.1', backlog: 1 }, () => console.log(server.address().port))`;
  const server = spawn(process.execPath, ['-e', script]);
  onTestFinished(() => void server.kill('SIGKILL'));
  const port = parseInt(await once(server.stdout, 'data'));
  server.kill('SIGSTOP');
  await sleep(100);
  const waiting = [1, 2].map(() => connect(port, '127.0.0.1').on('error', () => {}));
  await Promise.all(waiting.map((socket) => once(socket, 'connect')));
  const resolver = async () => [
    { address: '127.0.0.1', family: 4 },
    { address: '::1', family: 6 },
  ];
  setTimeout(() => server.kill('SIGCONT'), 500);
  const get = client({ resolver, guard: new AddressGuard('127.0.0.1, ::1') });
  expect((await get(`http://gazette.test:${port}/`)).status).toBe(200);
});

it('asks again at once when the server has closed a connection that was kept', async () => {
  const used = new Set();
  let resets = 0;
  const port = await listen(
    http.createServer(({ socket, url }, response) => {
      if (url === '/reset' && ++resets) return socket.resetAndDestroy();
      if (used.has(socket) || url === '/never') return socket.destroy();
      used.add(socket);
      response.end();
    }),
  );
  const get = client();
  for (const page of [1, 2, 3]) expect((await get(`http://127.0.0.1:${port}/${page}`)).status).toBe(200);
  await expect(get(`http://127.0.0.1:${port}/reset`)).rejects.toMatchObject({ kind: 'network' });
  expect(resets).toBe(1);
  await expect(get(`http://127.0.0.1:${port}/never`)).rejects.toMatchObject({ kind: 'network' });
});

it('reaches healthy hosts while the name server never answers for dead ones', async () => {
  await useNameServer((name) => (name.includes('dead') ? 'silence' : 'loopback'));
  const port = await listen(http.createServer((_request, response) => response.end()));
  const get = client();
  const ended = [];
  const ask = (name) =>
    Array.from({ length: 20 }, (_, n) =>
      get(`http://${name}-${n}.test:${port}/`).then(
        ({ status }) => ended.push(status),
        ({ kind }) => ended.push(kind),
      ),
    );
  await Promise.all([...ask('dead'), ...ask('healthy')]);
  expect(ended).toEqual([...Array(20).fill(200), ...Array(20).fill('dns')]);
  expect((await get(`http://localhost:${port}/`)).status).toBe(200);
});

it('names a missing intermediate certificate as the cause', async () => {
  await expect(client()(`https://127.0.0.1:${await siteWithoutChain()}/`)).rejects.toMatchObject({
    kind: 'tls',
    message: expect.stringMatching(/intermediate certificate.*NODE_EXTRA_CA_CERTS/),
  });
});

it('unpacks gzip with any bytes after it, wherever the chunks end', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.nat(40_000), { minLength: 1, maxLength: 3 }),
    fc.string(),
    fc.integer({ min: 1, max: 400 }),
    async (lengths, junk, size) => {
      const members = lengths.map((length) => 'news '.repeat(length));
      const bytes = Buffer.concat([...members.map((text) => gzipSync(text)), Buffer.from(junk)]);
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
        bytes.subarray(at * size, (at + 1) * size),
      );
      expect(String(await readAll(decompress(Readable.from(chunks), 'gzip', 1e6)))).toBe(members.join(''));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

it('hands over large bodies as they arrive, three at a time', async () => {
  const body = Buffer.alloc(3 << 20, 'x');
  const port = await listen(http.createServer((_request, response) => response.end(body)));
  const get = client();
  let [reading, most, bytes] = [0, 0, 0];
  const readLargeBody = async (chunks) => {
    most = Math.max(most, ++reading);
    for await (const chunk of chunks) bytes += chunk.length;
    reading--;
  };
  await Promise.all(Array.from({ length: 9 }, () => get(`http://127.0.0.1:${port}/`, { readLargeBody })));
  expect(most).toBeLessThanOrEqual(3);
  expect(bytes).toBe(9 * body.length);
  expect((await get(`http://127.0.0.1:${port}/`)).body.equals(body)).toBe(true);
});

describe('behind a proxy', () => {
  /** It answers plain requests itself, and tunnels only to `tunnelPort` on this machine. */
  async function startProxy(tunnelPort?) {
    const asked = [];
    const server = http.createServer(({ url, headers }, response) => {
      asked.push(url);
      response.writeHead(headers['proxy-authorization'] === `Basic ${btoa('ann:p@ss')}` ? 200 : 407).end();
    });
    server.on('connect', ({ url }, socket) => {
      asked.push(url);
      socket.on('error', () => {});
      if (!tunnelPort) return socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(connect(tunnelPort, '127.0.0.1').on('error', () => {})).pipe(socket);
    });
    return { asked, host: `127.0.0.1:${await listen(server)}` };
  }
  const resolver = async (name) => {
    if (name === 'intranet.test') return [{ address: '127.0.0.1', family: 4 }];
    throw new Error('only the proxy knows outside names');
  };
  const through = (env) => client({ guard: undefined, resolver, proxies: new ProxySettings(env) });

  it('sends requests through it, and keeps the guard', async () => {
    const { asked, host } = await startProxy(await siteWithoutChain());
    const get = through({ HTTP_PROXY: `http://ann:p%40ss@${host}`, https_proxy: host });
    expect((await get('http://gazette.test/a?b')).status).toBe(200);
    await expect(get('https://gazette.test/')).rejects.toMatchObject({ kind: 'tls' });
    for (const name of ['127.0.0.1', 'intranet.test', 'printer'])
      await expect(get(`http://${name}/`)).rejects.toMatchObject({ kind: 'forbidden-address' });
    expect(asked).toEqual(['http://gazette.test/a?b', 'gazette.test:443']);
  });

  it("does not take its refusals for the site's", async () => {
    const { host } = await startProxy();
    const get = through({ HTTP_PROXY: host, HTTPS_PROXY: host });
    await expect(get('http://gazette.test/')).rejects.toThrow(/proxy .* password/);
    await expect(get('https://gazette.test/')).rejects.toThrow(/proxy .* would not connect.*403/);
  });

  it('gives up on one that never answers', async () => {
    const server = http
      .createServer()
      .on('connect', (_request, socket) => socket.on('error', () => {}).resume());
    const get = through({ HTTPS_PROXY: `127.0.0.1:${await listen(server)}` });
    await expect(get('https://gazette.test/', { timeoutMs: 200 })).rejects.toMatchObject({ kind: 'timeout' });
  });

  it('reads NO_PROXY as curl does', () => {
    const settings = new ProxySettings({
      HTTP_PROXY: 'proxy.test',
      NO_PROXY: 'a.test, .b.test,c.test:81,10.0.0.0/8',
    });
    const hosts = ['a.test', 'www.a.test', 'b.test', '10.1.1.1', 'c.test', 'nota.test'];
    expect(hosts.filter((host) => settings.proxyFor('http:', host, 80))).toEqual(['c.test', 'nota.test']);
    expect(() => new ProxySettings({ HTTP_PROXY: 'socks5://proxy.test' })).toThrow(/HTTP_PROXY must be/);
  });
});
