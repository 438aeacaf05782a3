export * from './source-list/source-list.js';
export { MAX_LIST_BYTES } from './source-list/table-reader.js';
