export * from './decode-text.js';
export * from './parse-date.js';
export * from './web-text.js';
