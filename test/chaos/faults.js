// What each fault does. Faults in one lane take turns, and those in different lanes overlap.
import { setTimeout as sleep } from 'node:timers/promises';

const SILENCED_SHARE = 0.2;
const SERVICES_THAT_FETCH = ['espn-fetcher', 'dataset-discovery', 'dataset-extraction'];

const moment = (random) => sleep(300 + 2200 * random.next());

export function embeddedFaults({ fleet, inFlight }) {
  const kill = async (random) => {
    await inFlight.noteAround(() => fleet.kill('all', random));
    // One start in four is killed too, perhaps while it recovers from the last kill.
    if (random.next() < 0.25)
      await sleep(600).then(() => moment(random).then(() => fleet.kill('all', random)));
    await fleet.ready();
  };
  return { kill: { lane: 'process', inject: kill } };
}

export function deployedFaults(stage) {
  const inLane = (lane, faults) => Object.entries(faults).map(([name, inject]) => [name, { lane, inject }]);
  return Object.fromEntries([
    ...inLane('process', { kill: killer(stage) }),
    ...inLane('database', databaseFaults(stage)),
    ...inLane('broker', brokerFaults(stage)),
  ]);
}

function killer({ fleet, services, inFlight }) {
  let kills = 0;
  return async (random) => {
    const service = services[kills++ % services.length];
    await fleet.kill(service, random);
    if (SERVICES_THAT_FETCH.includes(service))
      await inFlight.note(service === 'espn-fetcher' ? 'espn' : 'news');
  };
}

function connectionFaults(name, proxy, whileBroken = () => undefined) {
  const breakBy = (action) => async (random) => {
    action();
    await Promise.all([whileBroken(), moment(random)]);
    proxy.mend();
  };
  return {
    [`${name} connections cut`]: breakBy(proxy.cut),
    [`${name} connections hang`]: breakBy(proxy.hang),
  };
}

function databaseFaults({ postgres, databaseProxy, inFlight }) {
  return {
    ...connectionFaults('database', databaseProxy, () => inFlight.note('espn', 'news')),
    async 'database restarts'(random) {
      await postgres.restart(random.pick(['fast', 'immediate']));
      await inFlight.note('espn', 'news');
    },
    'database connections go silent for good'(random) {
      databaseProxy.abandon(() => random.next() < SILENCED_SHARE);
      // Such a connection does its harm whenever it is next used.
      inFlight.noteMost('espn', 'news');
    },
  };
}

function brokerFaults({ rabbit, brokerProxy, client }) {
  return {
    ...connectionFaults('broker', brokerProxy),
    'broker connections go silent for good': (random) =>
      brokerProxy.abandon(() => random.next() < SILENCED_SHARE),
    async 'broker restarts'() {
      await client.close();
      await rabbit.restart();
      await client.connect();
    },
    // The subscriber empties its queue first and is back before Sluice, so it must still see every event.
    async 'broker comes back empty'() {
      brokerProxy.cut();
      await sleep(500);
      await client.catchUp();
      await client.close();
      for (const message of client.badMessages) message.mayBeLost = true;
      await rabbit.restart({ empty: true });
      await client.connect();
      brokerProxy.mend();
    },
    async 'broker blocks publishers'(random) {
      await rabbit.control('set_vm_memory_high_watermark', '0.000001');
      await sleep(1000).then(() => moment(random));
      await rabbit.control('set_vm_memory_high_watermark', '0.4');
    },
    'messages doubled': (random) => client.double(random),
    'messages reordered': (random) => client.reorder(500 + 500 * random.next()),
    'message malformed': (random) => client.sendMalformed(random),
    'message of an unknown version': () => client.sendUnknownVersion(),
  };
}
