export * from './core.module.js';
export * from './loopback.js';
export * from './serve.js';
export * from './service-presence.js';
export * from './start-services.js';
