export * from './backoff.js';
export * from './cron.js';
export * from './isolate-failures.js';
export * from './retry-policy.js';
export * from './table-queue-store.js';
export * from './work-loop.js';
export * from './lifecycle.js';
export * from './stop-signal.js';
