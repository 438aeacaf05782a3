export * from './agreement.js';
export * from './coded-sheet.js';
export * from './questions.js';
export { storedAgreement } from './sample-store.js';
export * from './sample.js';
