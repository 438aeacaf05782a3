import { Controller, Get, Header, ServiceUnavailableException, UseGuards } from '@nestjs/common';
import type { Health } from '@sluice/contracts';
import { Database } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import { Bus } from '@sluice/platform/messaging';
import { metricsRegistry, renderMetrics } from '@sluice/platform/telemetry';
import { setTimeout as sleep } from 'node:timers/promises';
import { MetricsGuard } from './metrics.guard.js';
import { ServicePresence } from './service-presence.js';
import { refreshStateGauges } from './state-gauges.js';

const BUSY_AFTER_MS = 2000;

@Controller()
export class HealthController {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly presence: ServicePresence,
  ) {}

  /** Answers while the event loop turns. An outage elsewhere is no reason to restart this process. */
  @Get('health/live')
  live(): Health {
    return { status: 'ok' };
  }

  @Get(['health/ready', 'health'])
  async ready(): Promise<Health> {
    const answer = this.database.ping().catch((error: unknown) => {
      throw new ServiceUnavailableException(`The database does not answer: ${describeError(error)}`);
    });
    // The embedded store runs one statement at a time, and a long one is no fault.
    const busy = this.database.embedded ? [sleep(BUSY_AFTER_MS, 'busy', { ref: false })] : [];
    if ((await Promise.race([answer, ...busy])) === 'busy')
      return { status: 'ok', warning: 'The embedded store is busy with a long statement.' };
    if (this.bus.isConnected) return { status: 'ok' };
    const warning = 'RabbitMQ is not connected.';
    // The API serves all the same, since its messages wait in the outbox, and an operator needs it now.
    if (this.presence.services.includes('provider-api')) return { status: 'ok', warning };
    throw new ServiceUnavailableException(warning);
  }

  @Get('metrics')
  @UseGuards(MetricsGuard)
  @Header('Content-Type', metricsRegistry.contentType)
  async metrics(): Promise<string> {
    await refreshStateGauges(this.database, this.bus);
    return renderMetrics();
  }
}
