import { once } from 'node:events';
import net from 'node:net';

/**
 * A loopback proxy in front of a test's own server, whose connections can be cut, refused and hung.
 * With `nextUrl` it is a load balancer, which asks where each connection goes.
 */
export async function cuttableProxy(serverUrl, nextUrl = () => serverUrl) {
  const links = new Set();
  const abandoned = [];
  let state = 'open';

  const flow = ([client, upstream]) => client.pipe(upstream).pipe(client);
  const halt = (link) => link.forEach((socket) => socket.unpipe().pause());
  const destroy = (link) => link.forEach((socket) => socket.destroy());

  const server = net.createServer((client) => {
    if (state === 'cut') return client.destroy();
    const target = new URL(nextUrl());
    const link = [client, net.connect(Number(target.port) || 5672, target.hostname)];
    links.add(link);
    for (const socket of link) {
      socket
        .setNoDelay()
        .on('error', () => undefined)
        .on('close', () => links.delete(link) && destroy(link));
    }
    if (state === 'open') flow(link);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  function cut() {
    state = 'cut';
    links.forEach(destroy);
  }

  return {
    url: Object.assign(new URL(serverUrl), { host: `127.0.0.1:${server.address().port}` }).href,
    /** Closes every connection, and refuses new ones until `mend`. */
    cut,
    /** Passes no byte until `mend`. */
    hang() {
      state = 'hung';
      links.forEach(halt);
    },
    mend() {
      if (state === 'hung') links.forEach(flow);
      state = 'open';
    },
    /**
     * Silences the chosen connections and tells neither end, as a firewall that forgets them does. The proxy answers
     * TCP's keepalives, which such a firewall would not, so `keepaliveMs` stands in for their running out.
     */
    abandon(isChosen, keepaliveMs) {
      for (const link of [...links].filter(isChosen)) {
        links.delete(link);
        abandoned.push(link);
        halt(link);
        if (keepaliveMs) setTimeout(destroy, keepaliveMs, link).unref();
      }
    },
    close() {
      cut();
      abandoned.forEach(destroy);
      server.close();
    },
  };
}
