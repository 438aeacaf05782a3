import type { BrokerSettings } from '@sluice/platform/config';
import { describeError } from '@sluice/platform/errors';
import { hasDelayedMessagePlugin, tryBroker } from '@sluice/platform/messaging';
import { type Check, failed, fixFor, passed, placeOf, skipped } from './check.js';

const PLUGIN = 'delayed-message plugin';
const FIXES: [RegExp, string][] = [
  [/invalid url|URI malformed/i, 'Percent-encode any special characters of the password in AMQP_URL.'],
  [
    /certificate|ENOENT/i,
    "To trust a private CA, add ?cacertfile=/path/to/ca.pem to AMQP_URL. The host must be one that the broker's certificate names.",
  ],
  [/login was refused/i, 'Correct the user and password in AMQP_URL.'],
  [
    /ConnectionOpenOk|NOT.ALLOWED|vhost/i,
    'Create the virtual host that AMQP_URL names, and give the user access to it.',
  ],
  [/ACCESS.REFUSED/i, 'Give the user configure, write and read rights with "rabbitmqctl set_permissions".'],
  [
    /PRECONDITION.FAILED/i,
    'Delete that queue or exchange. Sluice declares it again and resends what it held.',
  ],
];

async function checkPlugin(url: string): Promise<Check> {
  if (await hasDelayedMessagePlugin(url)) return passed(PLUGIN, 'It is enabled, and carries the delays.');
  return {
    ...passed(PLUGIN, 'It is not enabled, so delays use TTL queues. That works as well.'),
    fix: 'None is needed. The plugin, rabbitmq_delayed_message_exchange, is archived.',
  };
}

export async function checkBroker({ amqpUrl }: BrokerSettings): Promise<Check[]> {
  if (!amqpUrl) {
    return [
      passed('broker', 'AMQP_URL is unset, so the database carries the messages.'),
      skipped(PLUGIN, 'The database carries the delays.'),
    ];
  }
  try {
    const version = await tryBroker(amqpUrl);
    return [passed('broker', `RabbitMQ ${version} at ${placeOf(amqpUrl)}.`), await checkPlugin(amqpUrl)];
  } catch (error) {
    const failure = describeError(error);
    const unreachable =
      'Start RabbitMQ, or correct the host and port in AMQP_URL. Unset, the database carries the messages.';
    return [
      failed('broker', `${placeOf(amqpUrl)}: ${failure}`, fixFor(failure, FIXES, unreachable)),
      skipped(PLUGIN, 'It needs a working broker.'),
    ];
  }
}
