export * from './parse-date.js';
export * from './web-text.js';
