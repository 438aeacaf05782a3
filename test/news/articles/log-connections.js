// Preloaded into a process under test, and its threads, to report every TCP connection that it opens.
import { writeSync } from 'node:fs';
import net from 'node:net';
import { isMainThread } from 'node:worker_threads';

const connect = net.Socket.prototype.connect;
net.Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat();
  const { port, host } = typeof first === 'object' ? first : { port: first, host: second };
  if (Number(port)) writeSync(2, `connecting to ${host}:${port}\n`);
  return connect.apply(this, args);
};
if (!isMainThread) writeSync(2, 'watching connections in a worker thread\n');
