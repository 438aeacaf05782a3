export * from './core-settings.js';
export * from './load-settings.js';
