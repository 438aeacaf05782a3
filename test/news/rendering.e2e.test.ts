import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Browser, RENDER_LIMITS } from '../../dist/libs/news/src/rendering/index.js';
import { hasTool, toolPath } from '../support/tools.js';
import { until } from '../support/until.js';
import { HEADLINE, paragraphs, STORY, TEXT } from './extraction/pages.js';
import { useNewsHandlers } from './in-process.js';
import { startSite } from './support.js';

const PATH = '/news/council-votes-to-replace-mill-street-bridge';
const html = (body, head = '') => [
  200,
  { 'content-type': 'text/html' },
  `<!doctype html><title>${HEADLINE}</title>${head}<body>${body}`,
];
const script = (source) => [200, { 'content-type': 'text/javascript' }, source];
const json = (value, headers) => [
  200,
  { 'content-type': 'application/json', ...headers },
  JSON.stringify(value),
];
const ARTICLE = `<article><h1>${HEADLINE}</h1>${paragraphs()}</article>`;
const draw = (markup = ARTICLE) => `document.getElementById('root').innerHTML = ${JSON.stringify(markup)};`;
const shell = (source, head) => html(`<div id="root"></div><script>${source}</script>`, head);
const DRAW_DATA = `.then((answer) => answer.json()).then(({ markup }) => (document.getElementById('root').innerHTML = markup))`;

/** The processes of the browsers that this process has started. */
function browserProcesses(groups) {
  const all = readdirSync('/proc').flatMap((id) => {
    try {
      const [, name, state, parent, group] = /\((.*)\) (\S) (\d+) (\d+)/.exec(
        readFileSync(`/proc/${id}/stat`, 'latin1'),
      );
      return state === 'Z' ? [] : { id: Number(id), name, parent: Number(parent), group: Number(group) };
    } catch {
      return [];
    }
  });
  groups ??= all
    .filter(({ parent, name }) => parent === process.pid && /chrom/.test(name))
    .map(({ id }) => id);
  return all.filter(({ group }) => groups.includes(group));
}

describe.runIf(hasTool('chromium'))('a page that is empty without its scripts', () => {
  const startHandlers = useNewsHandlers();

  async function collect(answers, { env, paths = [PATH] } = {}) {
    const sluice = await startHandlers({ SLUICE_BROWSER: toolPath('chromium'), ...env });
    const links = paths.map((path) => `<p><a href="${path}">${HEADLINE}</a></p>`).join('');
    const site = await startSite(Object.setPrototypeOf(answers, { '/': html(links) }));
    const slug = await sluice.importList(`name,url\nCourier,${site.url}/`);
    await sluice.discover(slug);
    await sluice.extract(slug);
    const host = new URL(site.url).host;
    const [outlet] = await sluice.sql('SELECT needs_browser, wall FROM sources WHERE host = $1', [host]);
    const found = await sluice.sql(
      'SELECT status, cause FROM candidate_links WHERE source = $1 ORDER BY url',
      [host],
    );
    return { site, outlet, links: found, articles: await sluice.articles(slug) };
  }

  it('is drawn, from scripts that are fetched once, and its outlet is remembered', async () => {
    const pageOf = (id) => html(`<div id="root" data-id="${id}"></div><script src="/app.js"></script>`);
    const { site, outlet, articles } = await collect(
      {
        [`${PATH}-1`]: pageOf(1),
        [`${PATH}-2`]: pageOf(2),
        '/app.js': script(`fetch('/api/' + document.getElementById('root').dataset.id)${DRAW_DATA}`),
        '/api/1': json({ markup: ARTICLE }),
        '/api/2': [302, { location: '/api/two' }],
        '/api/two': json({ markup: ARTICLE.replaceAll('Mill', 'Oak') }),
      },
      { paths: [`${PATH}-1`, `${PATH}-2`] },
    );
    expect(articles).toMatchObject(
      [TEXT, TEXT.replaceAll('Mill', 'Oak')].map((text) => ({ text, copy_kind: 'browser' })),
    );
    expect(site.paths.filter((path) => path === '/app.js' || path === `${PATH}-1`).sort()).toEqual([
      '/app.js',
      `${PATH}-1`,
    ]);
    expect(outlet.needs_browser).toBe(true);
  });

  it.each([
    [
      'after a timer, below its headline',
      {
        [PATH]: html(
          `<h1>${HEADLINE}</h1><p id="root">Loading</p><script>setTimeout(() => { ${draw(paragraphs())} }, 1200)</script>`,
        ),
      },
    ],
    [
      'by a module, in a shadow tree',
      {
        [PATH]: html('<news-story></news-story><script type="module">import "/story.js"</script>'),
        '/story.js': script(
          `document.querySelector('news-story').attachShadow({ mode: 'open' }).innerHTML = ${JSON.stringify(ARTICLE)}`,
        ),
      },
    ],
    [
      'from a GraphQL query',
      {
        [PATH]: shell(`fetch('/graphql', { method: 'POST', body: '{"query":"{ story }"}' })${DRAW_DATA}`),
        '/graphql': json({ markup: ARTICLE }),
      },
    ],
    [
      'at the address that its script leads to',
      {
        [PATH]: shell(`location.href = '/2024/05/14/council-votes-on-the-bridge/'`),
        '/2024/05/14/council-votes-on-the-bridge/': html(ARTICLE),
      },
    ],
    [
      'from a home page whose script draws its links',
      {
        '/': html(
          `<nav><a href="/about/">About</a></nav><div id="root"></div><script>${draw(`<a href="${PATH}">${HEADLINE}</a>`)}</script>`,
        ),
        [PATH]: html(ARTICLE),
      },
    ],
  ])('is read %s', async (_how, answers) => {
    expect((await collect(answers)).articles).toMatchObject([{ title: HEADLINE, text: TEXT }]);
  });

  it("may take its data from another of the outlet's hosts", async () => {
    const api = await startSite({
      '/story': json({ markup: ARTICLE }, { 'access-control-allow-origin': '*' }),
    });
    expect(
      (await collect({ [PATH]: shell(`fetch('${api.url}/story')${DRAW_DATA}`) })).articles,
    ).toMatchObject([{ text: TEXT }]);
    expect(api.paths).toEqual(['/robots.txt', '/story']);
  });

  it("keeps the host's gap between its parts", async () => {
    const times = [];
    const timed = (answer) => times.push(performance.now()) && answer;
    const answers = {
      [PATH]: shell(`Promise.all([fetch('/a'), fetch('/b')]).then(() => { ${draw()} })`),
      get '/a'() {
        return timed(json({}));
      },
      get '/b'() {
        return timed(json({}));
      },
    };
    await collect(answers, { env: { INTER_REQUEST_MIN: '0.2', INTER_REQUEST_MAX: '0.2' } });
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(200);
  });

  it('reaches no server that the guard forbids, by any channel', async () => {
    let contacts = 0;
    const server = createServer((_request, response) => response.end()).on('connection', () => contacts++);
    const datagrams = createSocket('udp4').on('message', () => contacts++);
    await Promise.all([
      once(server.listen(0, '127.0.0.2'), 'listening'),
      once(datagrams.bind(0, '127.0.0.2'), 'listening'),
    ]);
    onTestFinished(() => void [server.close().closeAllConnections(), datagrams.close()]);
    const host = `127.0.0.2:${server.address().port}`;
    const url = `http://${host}/`;
    const tries = [
      `fetch('${url}')`,
      `fetch('/onward')`,
      `import('${url}a.js')`,
      `new WebSocket('ws://${host}/')`,
      `new EventSource('${url}')`,
      `navigator.sendBeacon('${url}')`,
      `open('${url}')`,
      `navigator.serviceWorker.register('/worker.js')`,
      `new Worker(URL.createObjectURL(new Blob(["fetch('${url}'); new WebSocket('ws://${host}/')"])))`,
      `const peer = new (document.body.appendChild(document.createElement('iframe')).contentWindow.RTCPeerConnection)({ iceServers: [{ urls: 'stun:127.0.0.2:${datagrams.address().port}' }] }); peer.createDataChannel('a'); await peer.setLocalDescription()`,
    ];
    const head = `<link rel="preconnect" href="${url}"><link rel="prefetch" href="${url}b"><script type="speculationrules">{"prefetch":[{"urls":["${url}c"]}]}</script><iframe src="${url}"></iframe><img src="${url}d.png">`;
    const { articles } = await collect({
      [PATH]: shell(
        `${tries.map((source) => `(async () => { ${source} })();`).join('')} setTimeout(() => { ${draw()} }, 800)`,
        head,
      ),
      '/onward': [302, { location: url }],
      '/worker.js': script(`fetch('${url}')`),
    });
    expect(articles).toMatchObject([{ text: TEXT }]);
    expect(contacts).toBe(0);
  });

  it('asks for no path that robots.txt forbids, and no picture, font, style or tracker', async () => {
    const head =
      '<link rel="stylesheet" href="/a.css"><script src="/private/a.js"></script><script src="/js/analytics.js"></script><img src="/a.png"><video src="/a.mp4" autoplay></video>';
    const { site, articles } = await collect({
      '/robots.txt': [200, {}, 'User-agent: *\nDisallow: /private/'],
      '/onward': [302, { location: '/private/b' }],
      [PATH]: shell(
        `new FontFace('a', 'url(/a.woff2)').load(); fetch('/vote', { method: 'POST' }); Promise.allSettled([fetch('/private/c'), fetch('/onward')]).then(() => { ${draw()} })`,
        head,
      ),
    });
    expect(articles).toMatchObject([{ text: TEXT }]);
    expect(site.paths.slice(site.paths.indexOf(PATH))).toEqual([PATH, '/onward']);
  });

  it('is behind a wall if its script draws one, which then counts for its outlet', async () => {
    const wall = `<h1>${HEADLINE}</h1><p>${STORY[0]}</p><p>Subscribe to continue reading.</p>`;
    expect(await collect({ [PATH]: shell(draw(wall)) })).toMatchObject({
      articles: [],
      links: [{ status: 'paywalled' }],
      outlet: { wall: expect.stringContaining('is for subscribers') },
    });
  });

  it('is not taken from a feed either, once its script has drawn a wall', async () => {
    const item = `<item><title>${HEADLINE}</title><link>${PATH}</link><content:encoded><![CDATA[${paragraphs()}]]></content:encoded></item>`;
    const answers = {
      '/': html('', '<link rel="alternate" type="application/rss+xml" href="/feed">'),
      '/feed': [
        200,
        { 'content-type': 'application/rss+xml' },
        `<rss xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>${item}</channel></rss>`,
      ],
      [PATH]: shell(draw(`<h1>${HEADLINE}</h1><p>Subscribe to continue reading.</p>`)),
    };
    expect(await collect(answers)).toMatchObject({ articles: [], links: [{ status: 'paywalled' }] });
  });

  it.each([
    ['is marked as paid', shell(`fetch('/api')`, '<meta property="article:content_tier" content="locked">')],
    [
      'is a challenge that sets a cookie',
      shell(`document.cookie = 'proof=42'; location.href = '/api/2024/05/14/council-votes-on-the-bridge/'`),
    ],
  ])('is not got past if it %s', async (_what, answer) => {
    const { site, articles } = await collect({ [PATH]: answer });
    expect(articles).toEqual([]);
    expect(site.paths.at(-1)).toBe(PATH);
  });

  it('is tried again if its data could not be had', async () => {
    const replies = [[500], json({ markup: ARTICLE })];
    const { articles } = await collect({
      [PATH]: shell(`fetch('/api')${DRAW_DATA}`),
      get '/api'() {
        return replies.shift();
      },
    });
    expect(articles).toMatchObject([{ text: TEXT }]);
  });

  it.each([
    ['is killed as it starts, and is tried again', 'mkdir "$0.tried" && kill -9 $$', { status: 'extracted' }],
    ['cannot start, and is done without', 'exit 1', { cause: 'needs_javascript' }],
  ])('meets a browser that %s', async (_what, mishap, link) => {
    // The browser's user must be able to enter it.
    const folder = mkdtempSync(`${tmpdir()}/sluice-program-`);
    onTestFinished(() => rmSync(folder, { recursive: true }));
    chmodSync(folder, 0o777);
    const program = `${folder}/chromium`;
    writeFileSync(program, `#!/bin/sh\n${mishap}\nexec ${toolPath('chromium')} "$@"`, { mode: 0o755 });
    expect(
      (await collect({ [PATH]: shell(draw()) }, { env: { SLUICE_BROWSER: program } })).links,
    ).toMatchObject([link]);
  });

  it('stays as it is with no browser', async () => {
    const { links } = await collect({ [PATH]: shell(draw()) }, { env: { SLUICE_BROWSER: 'off' } });
    expect(links).toEqual([{ status: 'not_article', cause: 'needs_javascript' }]);
  });
});

describe.runIf(hasTool('chromium') && process.platform === 'linux')('the browser', () => {
  function startBrowser(limits) {
    const browser = new Browser(toolPath('chromium'), undefined, { ...RENDER_LIMITS, ...limits });
    onTestFinished(() => browser.close());
    const asked = [];
    const fetchPart = async (request) => {
      asked.push(request);
      return { status: 200, headers: {}, body: Buffer.alloc(1000) };
    };
    const render = (source) =>
      browser.render(
        { url: 'http://courier.test/story', html: shell(source)[2] },
        fetchPart,
        new AbortController().signal,
      );
    return { render, asked };
  }

  it.each([
    ['hangs', 'for (;;);', 'its scripts ran for more than the limit of 15 s'],
    [
      'fills memory',
      'const kept = []; setInterval(() => kept.push(new Uint8Array(2e7).fill(1)), 20)',
      'limit of 500 MB',
    ],
    ['is killed', 'for (;;);', /^the browser (ended|failed)/],
  ])('leaves no process when it %s, and draws the next page', async (what, source, message) => {
    const { render } = startBrowser();
    await render(draw());
    const { group } = browserProcesses()[0];
    const failed = expect(render(source)).rejects.toThrow(message);
    if (what === 'is killed') setTimeout(() => process.kill(group, 'SIGKILL'), 500);
    await failed;
    await until(() => browserProcesses([group]).length === 0);
    expect((await render(draw())).html).toContain(STORY[0]);
  });

  it('has its sandbox on, is not root, and names itself as Sluice', async () => {
    const { render } = startBrowser();
    expect((await render(`${draw()} document.title = navigator.userAgent`)).html).toContain('<title>sluice/');
    for (const { id } of browserProcesses()) {
      expect(readFileSync(`/proc/${id}/status`, 'latin1')).not.toMatch(/^Uid:\t0\t/m);
      expect(readFileSync(`/proc/${id}/cmdline`, 'latin1')).not.toContain('--no-sandbox');
    }
  });

  it.each([
    [{ requests: 5 }, 5],
    [{ bytes: 2500 }, 3],
  ])('gives a page no more than %j, and sends no cookie', async (limits, count) => {
    const { render, asked } = startBrowser(limits);
    await render(`document.cookie = 'a=1'; for (let n = 0; n < 20; n++) fetch('/api/' + n); ${draw()}`);
    expect(asked.map(({ headers }) => Object.keys(headers).filter((name) => name !== 'accept'))).toEqual(
      Array(count).fill([]),
    );
  });
});
