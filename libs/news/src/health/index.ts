export * from './coverage.js';
export * from './health-store.js';
export * from './intervals.js';
export * from './outlet-coverage.js';
export * from './outlet-history-store.js';
export * from './outlet-report.js';
export { isWell } from './outlet-state.js';
export * from './proof-store.js';
