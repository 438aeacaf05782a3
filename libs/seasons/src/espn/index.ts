export * from './addresses.js';
export * from './collections.js';
export * from './espn-settings.js';
export * from './estimate.js';
export * from './json-view.js';
export * from './leagues/index.js';
export * from './tiers.js';
export * from './scoreboards.js';
