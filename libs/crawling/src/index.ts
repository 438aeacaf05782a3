export * from './batcher.js';
export * from './crawl-errors.js';
export * from './crawl-settings.js';
export * from './crawler.js';
export * from './crawling.module.js';
export * from './host-dispatcher.js';
export * from './pace-policy.js';
export * from './visit.js';
