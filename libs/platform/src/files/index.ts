export * from './cells.js';
export * from './export-table.js';
export * from './file-encoding.js';
export * from './parquet.js';
export * from './read-lines.js';
export * from './table-reader.js';
