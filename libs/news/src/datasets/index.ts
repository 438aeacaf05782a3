export * from './dataset-settings.js';
export * from './member-store.js';
export * from './dataset-store.js';
export * from './dataset.entity.js';
export * from './ensure-dataset.js';
export * from './find-member.js';
export * from './pace.js';
