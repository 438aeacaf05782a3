import { type BeforeApplicationShutdown, Injectable, Module } from '@nestjs/common';
import type { ArchiveName } from '@sluice/contracts';
import { loadCrawlConfig } from '@sluice/news/crawling';
import { settingsProvider } from '@sluice/platform/config';
import { Database } from '@sluice/platform/database';
import { HttpClient } from '@sluice/platform/http';
import { listPausedHosts } from '@sluice/platform/pacing';
import { ArchiveSender } from './archive-sender.js';
import { type ArchiveEndpoint, ArchiveSettings, endpointOf } from './archive-settings.js';
import type { Archive } from './archive.js';
import { CommonCrawl } from './common-crawl.js';
import { Wayback } from './wayback.js';

/** This process's clients of both archives. */
@Injectable()
export class Archives implements BeforeApplicationShutdown {
  readonly named: Record<ArchiveName, Archive>;
  // The addresses are the operator's choice, and no redirect is followed out of them.
  private readonly http = new HttpClient({
    guard: 'off',
    breaker: 'off',
    timeoutMs: 60_000,
    contactUrl: loadCrawlConfig().settings.contactUrl,
  });

  constructor(
    readonly database: Database,
    private readonly settings: ArchiveSettings,
  ) {
    const senderTo = (name: ArchiveName) => new ArchiveSender(database, this.http, this.endpointOf(name));
    this.named = {
      wayback: new Wayback(senderTo('wayback')),
      commoncrawl: new CommonCrawl(senderTo('commoncrawl')),
    };
  }

  endpointOf(name: ArchiveName): ArchiveEndpoint {
    return endpointOf(name, this.settings);
  }

  async pauseOf(name: ArchiveName) {
    return (await listPausedHosts(this.database, [this.endpointOf(name).host]))[0];
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.http.close();
  }
}

@Module({ providers: [settingsProvider(ArchiveSettings), Archives], exports: [Archives] })
export class ArchivesModule {}
