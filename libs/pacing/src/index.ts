export * from './backoff.js';
export * from './host-paces.js';
export * from './work-loop.js';
