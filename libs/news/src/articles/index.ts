export * from './article-lifecycle.js';
export * from './article-store.js';
export * from './article-task-store.js';
export * from './article.entity.js';
export * from './entity-store.js';
export * from './processing.entity.js';
export * from './search-text.js';
export * from './topic-model-store.js';
