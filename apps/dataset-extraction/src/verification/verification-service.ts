import { Controller, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { NewsQueues } from '@sluice/contracts';
import type { Transaction } from '@sluice/platform/database';
import { WorkLoop } from '@sluice/platform/work';
import { LinkVerifier } from './link-verifier.js';

const IDLE_POLL_MS = 5000;

@Controller()
export class VerificationService implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop = new WorkLoop('Verification', async () => {
    const { articles, others } = await this.verifier.verifyBatch();
    return articles + others > 0 ? 0 : IDLE_POLL_MS;
  });

  constructor(private readonly verifier: LinkVerifier) {}

  @EventPattern<string>(NewsQueues.verification.name)
  onRequested(@Payload() _wakeUps: unknown, @Ctx() tx: Transaction): void {
    tx.afterCommit(() => this.loop.wake());
  }

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }
}
