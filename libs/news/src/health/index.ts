export * from './outlet-history-store.js';
export * from './outlet-report.js';
export { isWell, type OutletState } from './outlet-state.js';
export * from './outlet-store.js';
