export * from './core/dead-letter.entity.js';
export * from './database-errors.js';
export * from './database.js';
export * from './migrate.js';
export * from './news/dataset.entity.js';
export * from './open-database.js';
export * from './sql.js';
export * from './tidy-tables.js';
