import { defineEvent, type QueueDefinition } from '../messages/definitions.js';
import { ArticleExtracted, ArticleWithdrawn, DatasetMessage, HostPaused, LinkMessage } from './messages.js';

/** The routing of an event that belongs to one dataset. */
export const BY_DATASET = {
  keyParts: ['dataset'],
  keyOf: ({ dataset }: DatasetMessage) => [dataset.toLowerCase()],
};

export const NewsEvents = {
  discoveryRequested: defineEvent({
    name: 'discovery.requested',
    description: "The dataset's outlets are due for discovery, by its schedule or on request.",
    payload: DatasetMessage,
    ...BY_DATASET,
  }),
  linkDiscovered: defineEvent<LinkMessage>({
    name: 'link.discovered',
    description: 'A link has joined the dataset, from discovery or from an imported list.',
    payload: LinkMessage,
    ...BY_DATASET,
    subjectOf: ({ url }) => url,
  }),
  verificationRequested: defineEvent({
    name: 'verification.requested',
    description: 'The dataset has new links to verify.',
    payload: DatasetMessage,
    ...BY_DATASET,
  }),
  extractionRequested: defineEvent({
    name: 'extraction.requested',
    description: 'The dataset has links to fetch.',
    payload: DatasetMessage,
    ...BY_DATASET,
  }),
  articleExtracted: defineEvent<ArticleExtracted>({
    name: 'article.extracted',
    description:
      'An article is stored, or has taken a better copy. It is announced to each dataset that has its link.',
    payload: ArticleExtracted,
    ...BY_DATASET,
    subjectOf: ({ url }) => url,
  }),
  articleWithdrawn: defineEvent<ArticleWithdrawn>({
    name: 'article.withdrawn',
    description:
      'An article is deleted, since its copy has proved to be no story, or one that Sluice may not use.',
    payload: ArticleWithdrawn,
    ...BY_DATASET,
    subjectOf: ({ url }) => url,
  }),
  hostPaused: defineEvent<HostPaused>({
    name: 'host.paused',
    description: 'A host blocked a request, asked for a long wait, or keeps failing.',
    payload: HostPaused,
    ...BY_DATASET,
    subjectOf: ({ host }) => host,
  }),
};

const WAKE_UPS = { batchSize: 500, perDataset: true, expiresAfterSeconds: 3600 };

export const NewsQueues = {
  discovery: { name: 'dataset-discovery', events: [NewsEvents.discoveryRequested], ...WAKE_UPS },
  verification: { name: 'link-verification', events: [NewsEvents.verificationRequested], ...WAKE_UPS },
  extraction: { name: 'dataset-extraction', events: [NewsEvents.extractionRequested], ...WAKE_UPS },
} satisfies Record<string, QueueDefinition>;
