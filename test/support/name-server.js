import { createSocket } from 'node:dgram';
import { once } from 'node:events';

const A = 1;
const LOOPBACK_IPV4 = Buffer.from('c00c000100010000003c00047f000001', 'hex');
const LOOPBACK_IPV6 = Buffer.from(`c00c001c00010000003c0010${'1'.padStart(32, '0')}`, 'hex');
const SERVFAIL = 2;
const SLOW_MS = 400;

function nameIn(question) {
  const labels = [];
  for (let at = 0; question[at] > 0; at += question[at] + 1)
    labels.push(question.toString('latin1', at + 1, at + 1 + question[at]));
  return labels.join('.').toLowerCase();
}

/**
 * A name server on loopback. `answerFor(name)` gives `loopback`, `failure` (SERVFAIL), `silence`, or
 * `ipv6-first`, where both families have an address and IPv4's comes late.
 */
export async function startNameServer(answerFor) {
  const server = createSocket('udp4').on('message', (query, { port, address }) => {
    const question = query.subarray(12, query.indexOf(0, 12) + 5);
    const answer = answerFor(nameIn(question));
    const send = (records, code = 0) => {
      const header = [query[0], query[1], 0x81, 0x80 | code, 0, 1, 0, records.length, 0, 0, 0, 0];
      server.send([Buffer.from(header), question, ...records], port, address);
    };
    const wantsIpv4 = question.readUInt16BE(question.length - 4) === A;
    if (answer === 'failure') send([], SERVFAIL);
    if (answer === 'loopback') send(wantsIpv4 ? [LOOPBACK_IPV4] : []);
    if (answer === 'ipv6-first' && wantsIpv4) setTimeout(send, SLOW_MS, [LOOPBACK_IPV4]);
    if (answer === 'ipv6-first' && !wantsIpv4) send([LOOPBACK_IPV6]);
  });
  await once(server.bind(0, '127.0.0.1'), 'listening');
  return { address: `127.0.0.1:${server.address().port}`, close: () => void server.close() };
}
