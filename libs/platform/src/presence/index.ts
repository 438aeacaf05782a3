export * from './service-instance-store.js';
export * from './service-instance.entity.js';
