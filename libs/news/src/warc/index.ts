export * from './warc-files.js';
export * from './warc-reader.js';
export * from './warc-writer.js';
