export * from './source-list/source-list.js';
export { MAX_LIST_BYTES, readTable, type TableRow } from './source-list/table-reader.js';
export { headerKey } from './source-list/columns.js';
export * from './find-dataset.js';
export * from './stored-page.js';
export type { GazetteerEntry } from './source-list/gazetteer.js';
