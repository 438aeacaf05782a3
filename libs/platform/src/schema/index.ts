import type { Schema } from '@sluice/platform/database';
import { DeadLetter } from '../messaging/dead-letter.entity.js';
import { CoreMigration } from './core.migration.js';

export const PLATFORM_SCHEMA: Schema = {
  entities: [DeadLetter],
  migrations: [CoreMigration],
};
