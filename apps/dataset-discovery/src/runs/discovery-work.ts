import { startCounters } from '../metrics.js';

/** Discovery takes a host earlier than extraction does, so a long backlog of links cannot keep it out. */
export const DISCOVERY_WORK = { name: 'Discovery', maxHosts: 300, leadMs: 3000, startCounters };
