export * from './change-settings.js';
export * from './dataset-work.js';
export * from './import-list.js';
export * from './manage-outlets.js';
export * from './read-recipe.js';
export * from './recipes.js';
export * from './reprocess.js';
export * from './wire-services.js';
