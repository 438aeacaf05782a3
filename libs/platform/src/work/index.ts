export * from './backoff.js';
export * from './cron.js';
export * from './host-paces.js';
export * from './work-loop.js';
export * from './lifecycle.js';
