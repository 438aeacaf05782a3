import { Injectable } from '@nestjs/common';
import { EventEmitter } from 'node:events';

/** Lets this process's loops wake each other. Other replicas find the same work by polling. */
@Injectable()
export class FetcherSignals extends EventEmitter<{ jobsQueued: []; tiersMayAdvance: [] }> {}
