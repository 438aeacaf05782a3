export * from './counties.js';
export * from './gazetteer.js';
export * from './geography.js';
export * from './locate-outlet.js';
export * from './main-place.js';
export * from './resolve-places.js';
export * from './states.js';
