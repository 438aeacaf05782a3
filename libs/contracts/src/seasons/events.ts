import { defineEvent, type QueueDefinition } from '../messages/definitions.js';
import type { DtoClass } from '../validation/json-schema.js';
import { kebabCase } from './enums.js';
import {
  DocumentCreated,
  DocumentFailed,
  DocumentMessage,
  DocumentRequested,
  SeasonCompleted,
  SeasonMessage,
  SeasonStalled,
  TierCompleted,
  TierMessage,
  TierSourced,
} from './messages.js';

const seasonEvent = <T extends SeasonMessage>(name: string, payload: DtoClass<T>, description: string) =>
  defineEvent({
    name,
    payload,
    description,
    keyParts: ['provider', 'sport'],
    keyOf: (message) => [message.provider, message.sport].map(kebabCase),
    subjectOf: (message) => `${message.sport} ${message.seasonYear}`,
  });

const tierEvent = <T extends TierMessage>(name: string, payload: DtoClass<T>, description: string) =>
  defineEvent({
    name,
    payload,
    description,
    keyParts: ['provider', 'sport', 'tier'],
    keyOf: (message) => [message.provider, message.sport, message.tier].map(kebabCase),
    subjectOf: (message) => `${message.sport} ${message.seasonYear} ${message.tier}`,
  });

const documentEvent = <T extends DocumentMessage>(name: string, payload: DtoClass<T>, description: string) =>
  defineEvent({
    name,
    payload,
    description,
    keyParts: ['provider', 'sport', 'documentType'],
    keyOf: (message) => [message.provider, message.sport, message.documentType].map(kebabCase),
    subjectOf: (message) => message.uri,
  });

export const SeasonEvents = {
  documentRequested: documentEvent(
    'document.requested',
    DocumentRequested,
    'Asks the fetcher for a document.',
  ),
  documentCreated: documentEvent('document.created', DocumentCreated, 'A document is in the store.'),
  documentUnchanged: documentEvent(
    'document.unchanged',
    DocumentMessage,
    'A recurring record found a document as it was before.',
  ),
  documentUnavailable: documentEvent(
    'document.unavailable',
    DocumentMessage,
    "ESPN answered 404, or refused a scoreboard's query.",
  ),
  documentFailed: documentEvent('document.failed', DocumentFailed, 'Every attempt at a document failed.'),
  tierDue: tierEvent(
    'tier.due',
    TierMessage,
    "The timer for a tier's delay. It goes to the scheduler alone.",
  ),
  tierStarted: tierEvent('tier.started', TierMessage, 'A tier may be fetched.'),
  tierSourced: tierEvent('tier.sourced', TierSourced, "A tier's items are all fetched and announced."),
  tierCompleted: tierEvent('tier.completed', TierCompleted, 'A tier and its cascade are in the tables.'),
  seasonRequested: seasonEvent('season.requested', SeasonMessage, 'A run was started, extended or resumed.'),
  seasonCompleted: seasonEvent('season.completed', SeasonCompleted, 'Every tier of a season is complete.'),
  seasonStalled: seasonEvent('season.stalled', SeasonStalled, 'A season with work left has stopped moving.'),
};

export const SeasonQueues = {
  tierStarts: {
    name: 'sluice.tier-scheduler.tiers',
    events: [SeasonEvents.seasonRequested, SeasonEvents.tierCompleted],
    directEvents: [SeasonEvents.tierDue],
    batchSize: 20,
  },
  notifications: {
    name: 'sluice.tier-scheduler.notifications',
    events: [SeasonEvents.seasonCompleted, SeasonEvents.seasonStalled],
    batchSize: 1,
  },
  tiersToFetch: { name: 'sluice.espn-fetcher.tiers', events: [SeasonEvents.tierStarted], batchSize: 20 },
  documentsToFetch: {
    name: 'sluice.espn-fetcher.documents',
    events: [SeasonEvents.documentRequested],
    batchSize: 200,
  },
  documentsToProduce: {
    name: 'sluice.season-producer.documents',
    events: [
      SeasonEvents.documentCreated,
      SeasonEvents.documentUnchanged,
      SeasonEvents.documentUnavailable,
      SeasonEvents.documentFailed,
      SeasonEvents.tierSourced,
    ],
    batchSize: 100,
  },
} satisfies Record<string, QueueDefinition>;
