export * from './article-conditions.js';
export * from './article-export-store.js';
export * from './article-search-store.js';
export * from './reprocess.js';
export * from './topic-count-store.js';
export * from './wire-services.js';
