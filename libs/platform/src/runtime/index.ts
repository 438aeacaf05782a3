export * from './core.module.js';
export * from './service-presence.js';
export * from './start-services.js';
