// Preloaded into each service by `--without-outbox`. Events then go straight to the broker after the commit,
// as in a design that has no outbox. They are still logged, so that the checks know what should have arrived.
import 'reflect-metadata';
import { connect } from 'amqplib';
import { Outbox } from '../../dist/libs/platform/src/messaging/index.js';

let channel;
const forget = () => (channel = undefined);

async function openChannel() {
  const connection = await connect(process.env.AMQP_URL);
  connection.on('error', forget).on('close', forget);
  return (await connection.createChannel()).on('error', forget);
}

async function send(messages) {
  const open = await (channel ??= openChannel());
  for (const { routingKey, body, envelope } of messages) {
    open.publish('sluice.events', routingKey, Buffer.from(body), {
      persistent: true,
      messageId: envelope.messageId,
    });
  }
}

Outbox.prototype.publish = async (tx, messages) => {
  await tx.query(
    `INSERT INTO outbox (message_id, routing_key, subject, body, published_at)
     SELECT *, '', now() FROM unnest($1::uuid[], $2::text[], $3::text[])`,
    [
      messages.map(({ envelope }) => envelope.messageId),
      messages.map(({ routingKey }) => routingKey),
      messages.map(({ subject }) => subject),
    ],
  );
  tx.afterCommit(() => send(messages).catch(forget));
};
