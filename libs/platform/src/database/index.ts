export * from './database-errors.js';
export * from './database.js';
export { hasEmbeddedStore } from './embedded/engine.js';
export * from './migrate.js';
export * from './open-database.js';
export * from './sql.js';
export * from './tidy-tables.js';
export * from './schema.js';
export * from './sql-migration.js';
