import { Injectable } from '@nestjs/common';
import { Browser } from '@sluice/news/rendering';
import { Database } from '@sluice/platform/database';
import { HostDispatcher, type HostWork } from './host-dispatcher.js';
import { HostLeases } from './host-leases.js';
import { PacedSender } from './paced-sender.js';
import { RobotsCache } from './robots-cache.js';
import { Visit, type VisitTerms } from './visit.js';

/** Starts visits to news sites. */
@Injectable()
export class Crawler {
  constructor(
    private readonly database: Database,
    private readonly leases: HostLeases,
    private readonly robots: RobotsCache,
    private readonly sender: PacedSender,
    private readonly browser: Browser,
  ) {}

  /** Visits each host on which `work` has something to do. */
  dispatcherFor(work: HostWork): HostDispatcher {
    return new HostDispatcher(this.database, this.leases, (terms) => this.visit(terms), work);
  }

  /** A visit to a host that the caller has leased. */
  visit(terms: VisitTerms): Visit {
    return new Visit(this.database, this.leases, this.robots, this.sender, this.browser, terms);
  }
}
