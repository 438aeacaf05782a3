export * from './errors.js';
export * from './package-info.js';
