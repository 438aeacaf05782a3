export class ActivitySample {
  atUtc!: string;
  /** Messages that services have yet to handle, over all queues. */
  waiting!: number;
  messagesPerSecond!: number;
}

export const WARNING_KINDS = [
  'serviceDown',
  'brokerAway',
  'brokerBlocking',
  'queueGrowing',
  'deadLetters',
  'espnPaused',
  'espnAway',
  'runStuck',
  'tickFailed',
  'runStalled',
  'runFailed',
  'rebuildNeeded',
  'outletsFailing',
] as const;

export class OverviewWarning {
  kind!: (typeof WARNING_KINDS)[number];
  message!: string;
  /** What to do about it, from a terminal. */
  fix?: string;
  /** The run or the dataset that it is about. */
  correlationId?: string;
  dataset?: string;
}

/** What an operator needs to tell whether all is well. */
export class Overview {
  version!: string;
  store!: 'embedded' | 'PostgreSQL';
  bus!: 'database' | 'RabbitMQ';
  warnings!: OverviewWarning[];
  services!: { name: string; replicas: number; lastSeenUtc: string | null }[];
  queues!: { name: string; depth: number; history: number[] }[];
  /** Oldest first, since this API process started. */
  activity!: ActivitySample[];
  pausedHosts!: {
    host: string;
    pausedSince: Date;
    pausedUntil: Date;
    cause: string;
    reason: string | null;
  }[];
  deadLetters!: number;
}

export class Health {
  status!: 'ok';
  /** What is wrong but does not stop this process from serving. */
  warning?: string;
}
