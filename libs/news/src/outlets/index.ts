export { headerKey } from './source-list/columns.js';
export type { GazetteerEntry } from './source-list/gazetteer.js';
export * from './source-list/source-list.js';
export * from './source-store.js';
export * from './source.entity.js';
export * from './time-zone.js';
