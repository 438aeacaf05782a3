import type { Schema } from '@sluice/platform/database';
import { DeadLetter, InboxMessage, LoggedMessage, OutboxMessage } from '../messaging/messages.entity.js';
import { HostPace } from '../pacing/host-pace.entity.js';
import { ServiceInstance } from '../presence/service-instance.entity.js';
import { CoreMigration } from './core.migration.js';
import { PauseCausesMigration } from './pause-causes.migration.js';

export const PLATFORM_SCHEMA: Schema = {
  entities: [OutboxMessage, InboxMessage, LoggedMessage, DeadLetter, HostPace, ServiceInstance],
  migrations: [CoreMigration, PauseCausesMigration],
};
