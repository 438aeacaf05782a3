export * from './browser.js';
export * from './find-browser.js';
export * from './render-limits.js';
export type { FetchPart, Rendering, ServedPage } from './render-page.js';
