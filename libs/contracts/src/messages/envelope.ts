import { IsInt, IsISO8601, IsOptional, IsUUID } from 'class-validator';
import { Doc } from '../validation/json-schema.js';

/** The durable topic exchange that carries every event. */
export const EVENTS_EXCHANGE = 'sluice.events';

/** Fields may be added within a version. A message of another version becomes a dead letter. */
export const SCHEMA_VERSION = 1;

/** The fields that every message has beside its payload's, in one flat JSON object. */
export class Envelope {
  @Doc('Stays the same when the message is delivered again.')
  @IsUUID('loose')
  messageId!: string;

  @Doc('The run or job that the message belongs to.')
  @IsUUID('loose')
  correlationId!: string;

  @Doc('The message that caused this one, or the correlation id for the first.')
  @IsUUID('loose')
  causationId!: string;

  @IsInt()
  schemaVersion!: number;

  @IsOptional()
  @IsISO8601()
  occurredAt?: string;
}
