import { once } from 'node:events';
import net from 'node:net';

/** A loopback proxy in front of a test's own server, whose connections can be cut and refused. */
export async function cuttableProxy(serverUrl) {
  const target = new URL(serverUrl);
  const sockets = new Set();
  let isOpen = true;
  const server = net.createServer((client) => {
    if (!isOpen) return client.destroy();
    const upstream = net.connect(Number(target.port) || 5672, target.hostname);
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(from.setNoDelay());
      from
        .on('error', () => undefined)
        .on('close', () => (sockets.delete(from), to.destroy()))
        .pipe(to);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => {
    isOpen = false;
    for (const socket of sockets) socket.destroy();
  };
  return {
    url: Object.assign(new URL(serverUrl), { host: `127.0.0.1:${server.address().port}` }).href,
    cut,
    mend: () => (isOpen = true),
    close: () => (cut(), server.close()),
  };
}
