import { Controller, Get } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Overview, OverviewWarning } from '@sluice/contracts';
import { Database } from '@sluice/platform/database';
import { Bus, DeadLetter, FIXED_QUEUES } from '@sluice/platform/messaging';
import { listPausedHosts } from '@sluice/platform/pacing';
import { VERSION } from '@sluice/platform/package-info';
import { listServiceInstances } from '@sluice/platform/presence';
import { troubledRuns } from '@sluice/seasons';
import { ActivityHistory, keepsGrowing } from './activity-history.js';

const SERVICES = [
  'provider-api',
  'tier-scheduler',
  'espn-fetcher',
  'season-producer',
  'dataset-discovery',
  'dataset-extraction',
  'article-processor',
];

@ApiTags('Overview')
@Controller('api/overview')
export class OverviewController {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly history: ActivityHistory,
  ) {}

  @Get()
  @ApiOperation({ summary: 'Services, queues, paused hosts, dead letters and warnings' })
  async overview(): Promise<Overview> {
    const instances = await listServiceInstances(this.database);
    const services = SERVICES.map((name) => {
      const own = instances.filter(({ service }) => service === name).sort((a, b) => +b.seenAt - +a.seenAt);
      return {
        name,
        replicas: own.filter(({ isAlive }) => isAlive).length,
        lastSeenUtc: own[0]?.seenAt.toISOString() ?? null,
      };
    });
    const names = new Set([...FIXED_QUEUES.map(({ name }) => name), ...this.history.queueNames()]);
    const queues = [...names].map((name) => {
      const history = this.history.depthsOf(name);
      return { name, depth: history.at(-1) ?? 0, history };
    });
    const paused = await listPausedHosts(this.database);
    const state = { services, queues, deadLetters: await this.database.manager.count(DeadLetter) };
    return {
      version: VERSION,
      store: this.database.embedded ? 'embedded' : 'PostgreSQL',
      bus: this.bus.publishesOutbox ? 'RabbitMQ' : 'database',
      warnings: [...this.warningsOf(state), ...(await troubledRuns(this.database))],
      ...state,
      activity: this.history.activity(),
      pausedHosts: paused.map((pause) => ({ ...pause, pausedUntil: pause.pausedUntil.toISOString() })),
    };
  }

  private warningsOf({
    services,
    queues,
    deadLetters,
  }: Pick<Overview, 'services' | 'queues' | 'deadLetters'>) {
    const warnings: OverviewWarning[] = [];
    const warn = (kind: OverviewWarning['kind'], message: string) => warnings.push({ kind, message });
    if (!this.bus.isConnected) warn('brokerAway', 'RabbitMQ is not connected. Messages wait in the outbox.');
    for (const { name, replicas, lastSeenUtc } of services) {
      // A deployment may do without a service, so only one that died or has work waiting is a worry.
      const hasWork = queues.some((queue) => queue.name.includes(name) && queue.depth > 0);
      if (replicas > 0 || !(lastSeenUtc || hasWork)) continue;
      warn('serviceDown', `${name} is not running${hasWork ? ', and work waits for it' : ''}.`);
    }
    for (const { name, depth } of queues.filter(({ history }) => keepsGrowing(history))) {
      warn('queueGrowing', `The queue ${name} has kept growing for two minutes, to ${depth}.`);
    }
    if (deadLetters > 0)
      warn(
        'deadLetters',
        `${deadLetters} ${deadLetters === 1 ? 'message has' : 'messages have'} failed for good.`,
      );
    return warnings;
  }
}
