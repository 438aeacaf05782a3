export * from './parse-date.js';
export * from './web-text.js';
export * from './time-zones.js';
