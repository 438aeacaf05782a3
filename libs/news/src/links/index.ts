export * from './dataset-link-store.js';
export * from './dataset-report-store.js';
export * from './link-intake.js';
export * from './link-lifecycle.js';
export * from './link-store.js';
export * from './link.entity.js';
export * from './page-store.js';
