import { Controller, Get } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Overview } from '@sluice/contracts';
import { Database } from '@sluice/platform/database';
import { Bus, DeadLetter, FIXED_QUEUES } from '@sluice/platform/messaging';
import { listPausedHosts } from '@sluice/platform/pacing';
import { VERSION } from '@sluice/platform/package-info';
import { listServiceInstances } from '@sluice/platform/presence';
import { ActivityHistory } from './activity-history.js';
import { CurrentWarnings } from './current-warnings.js';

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
    private readonly warnings: CurrentWarnings,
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
      warnings: await this.warnings.read(),
      ...state,
      activity: this.history.activity(),
      pausedHosts: paused,
    };
  }
}
