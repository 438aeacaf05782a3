export * from './address-guard.js';
export * from './block-detection.js';
export * from './content-encoding.js';
export * from './headers.js';
export * from './host-breakers.js';
export * from './http-client.js';
export * from './http-error.js';
export * from './proxy-settings.js';
export { bounded, ChunkReader, type Chunks, readAll } from './response-body.js';
