export * from './batches.js';
export * from './football/index.js';
export * from './games.js';
export * from './project-document.js';
export * from './projection.js';
export * from './table-writer.js';
