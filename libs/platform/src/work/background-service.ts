import type { OnApplicationBootstrap, OnModuleDestroy } from '@nestjs/common';
import type { WorkLoop } from './work-loop.js';

/** A provider whose loops start with the application, and stop while the bus and the database are still open. */
export abstract class BackgroundService implements OnApplicationBootstrap, OnModuleDestroy {
  protected abstract readonly loops: readonly Pick<WorkLoop, 'start' | 'stop'>[];

  onApplicationBootstrap(): void {
    for (const loop of this.loops) loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.loops.map((loop) => loop.stop()));
  }
}
