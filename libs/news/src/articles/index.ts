export * from './article-export.js';
export * from './article-queries.js';
export * from './reprocess.js';
export * from './search-text.js';
export * from './topic-counts.js';
