import { SluiceError } from '@sluice/platform/errors';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Listening {
  url: string;
  close(): Promise<void>;
}

/** Serves `listener`; port 0 takes a free port. Closing also ends requests that hang on purpose. */
export async function listen(listener: RequestListener, port = 0, host = '127.0.0.1'): Promise<Listening> {
  const server = createServer({ keepAliveTimeout: 60_000 }, listener);
  try {
    await once(server.listen(port, host), 'listening');
  } catch (cause) {
    throw new SluiceError(`The simulator cannot listen on ${host}:${port}`, { cause });
  }
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
