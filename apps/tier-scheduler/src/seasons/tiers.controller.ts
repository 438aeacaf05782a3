import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { SeasonQueues } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import type { Received } from '@sluice/platform/messaging';
import { TierStarter } from './tier-starter.js';

@Controller()
export class TiersController {
  constructor(private readonly starter: TierStarter) {}

  /** A request, a timer and a completed tier all mean the same: look at that run's tiers. */
  @EventPattern<string>(SeasonQueues.tierStarts.name)
  async onRunChanged(@Payload() batch: Received[], @Ctx() tx: Transaction): Promise<void> {
    for (const received of batch) await this.starter.review(tx, received);
  }
}
