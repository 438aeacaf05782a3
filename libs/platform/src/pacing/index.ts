export * from './host-lease.js';
export * from './host-pace-store.js';
export * from './host-pace.entity.js';
export * from './host-pacer.js';
export * from './pace-policy.js';
