import { Controller, Get, Header, ServiceUnavailableException } from '@nestjs/common';
import { Database } from '@sluice/platform/database';
import { describeError } from '@sluice/platform/errors';
import { Bus } from '@sluice/platform/messaging';
import { metricsRegistry, renderMetrics } from '@sluice/platform/telemetry';
import { refreshStateGauges } from './state-gauges.js';

@Controller()
export class HealthController {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
  ) {}

  /** Answers while the event loop turns. An outage elsewhere is no reason to restart this process. */
  @Get('health/live')
  live() {
    return { status: 'ok' };
  }

  @Get(['health/ready', 'health'])
  async ready() {
    await this.database.query('SELECT 1').catch((error: unknown) => {
      throw new ServiceUnavailableException(`The database does not answer: ${describeError(error)}`);
    });
    if (!this.bus.isConnected) throw new ServiceUnavailableException('RabbitMQ is not connected.');
    return { status: 'ok' };
  }

  @Get('metrics')
  @Header('Content-Type', metricsRegistry.contentType)
  async metrics(): Promise<string> {
    await refreshStateGauges(this.database, this.bus);
    return renderMetrics();
  }
}
