export * from './retry-rules.js';
