export interface ActivitySample {
  atUtc: string;
  /** Messages that services have yet to handle, over all queues. */
  waiting: number;
  messagesPerSecond: number;
}

export interface OverviewWarning {
  kind:
    | 'serviceDown'
    | 'brokerAway'
    | 'queueGrowing'
    | 'espnPaused'
    | 'espnAway'
    | 'runStuck'
    | 'tickFailed'
    | 'runStalled'
    | 'runFailed'
    | 'deadLetters';
  message: string;
  correlationId?: string;
}

/** What an operator needs to tell whether all is well. */
export interface Overview {
  version: string;
  store: 'embedded' | 'PostgreSQL';
  bus: 'database' | 'RabbitMQ';
  warnings: OverviewWarning[];
  services: { name: string; replicas: number; lastSeenUtc: string | null }[];
  queues: { name: string; depth: number; history: number[] }[];
  /** Oldest first, since this API process started. */
  activity: ActivitySample[];
  pausedHosts: { host: string; pausedUntil: string; reason: string | null }[];
  deadLetters: number;
}
