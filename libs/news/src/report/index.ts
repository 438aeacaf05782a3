export * from './build-report.js';
export * from './report-files.js';
export * from './report-table.js';
export type * from './report.js';
export * from './county-outlines.js';
