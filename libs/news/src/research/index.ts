export * from './agreement.js';
export * from './coded-sheet.js';
export * from './sample.js';
