// Prints each college football document that Sluice announces. It needs amqplib, and nothing of Sluice.
// usage: AMQP_URL=amqp://user:password@host:5672 node examples/subscriber.js
import { connect } from 'amqplib';

const EXCHANGE = 'sluice.events';
const BINDING = 'document.created.espn.football-ncaa.#';
const QUEUE = 'example-subscriber';

const connection = await connect(process.env.AMQP_URL ?? 'amqp://localhost');
const channel = await connection.createChannel();
await channel.assertExchange(EXCHANGE, 'topic', { durable: true });
// The queue collects documents while this program is away, and goes after a day without it.
await channel.assertQueue(QUEUE, { durable: true, expires: 86_400_000 });
await channel.bindQueue(QUEUE, EXCHANGE, BINDING);
await channel.prefetch(100);

await channel.consume(QUEUE, (delivery) => {
  if (!delivery) throw new Error(`The queue ${QUEUE} was deleted`);
  // A message may come twice, with the same messageId.
  const { messageId, correlationId, documentType, uri, documentJson } = JSON.parse(delivery.content);
  // A document over 200 KB is not in its message: GET /api/documents/{sourceUrlHash} serves it.
  const document = documentJson ? JSON.parse(documentJson) : {};
  const name = document.displayName ?? document.fullName ?? document.name;
  console.log(
    JSON.stringify({
      routingKey: delivery.fields.routingKey,
      messageId,
      correlationId,
      documentType,
      uri,
      name,
    }),
  );
  channel.ack(delivery);
});
console.error(`Waiting for ${BINDING}`);

for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => connection.close());
