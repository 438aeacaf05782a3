export * from './manage-outlets.js';
export * from './outlet-report.js';
export { isWell, type OutletState } from './outlet-state.js';
export * from './read-recipe.js';
export * from './recipes.js';
export * from './outlet-history-store.js';
