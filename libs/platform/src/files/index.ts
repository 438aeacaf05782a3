export * from './cells.js';
export * from './export-table.js';
