import { createSocket } from 'node:dgram';
import { once } from 'node:events';

const LOOPBACK_RECORD = Buffer.from('c00c000100010000003c00047f000001', 'hex');
const CODES = { loopback: 0, failure: 2 };

function nameIn(question) {
  const labels = [];
  for (let at = 0; question[at] > 0; at += question[at] + 1)
    labels.push(question.toString('latin1', at + 1, at + 1 + question[at]));
  return labels.join('.').toLowerCase();
}

/** A name server on loopback. `answerFor(name)` gives `loopback`, `failure` (SERVFAIL) or `silence`. */
export async function startNameServer(answerFor) {
  const server = createSocket('udp4').on('message', (query, { port, address }) => {
    const question = query.subarray(12, query.indexOf(0, 12) + 5);
    const answer = answerFor(nameIn(question));
    if (answer === 'silence') return;
    const hasRecord = answer === 'loopback' && question.readUInt16BE(question.length - 4) === 1;
    const counts = [0, 1, 0, Number(hasRecord), 0, 0, 0, 0];
    const header = Buffer.from([query[0], query[1], 0x81, 0x80 | CODES[answer], ...counts]);
    server.send([header, question, ...(hasRecord ? [LOOPBACK_RECORD] : [])], port, address);
  });
  await once(server.bind(0, '127.0.0.1'), 'listening');
  return { address: `127.0.0.1:${server.address().port}`, close: () => void server.close() };
}
