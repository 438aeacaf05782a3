import { CoreMigration } from './core/core.migration.js';
import { DeadLetter } from './core/dead-letter.entity.js';

/** Never edit a released migration: add another. */
export const MIGRATIONS = [CoreMigration];

export const ENTITIES = [DeadLetter];
