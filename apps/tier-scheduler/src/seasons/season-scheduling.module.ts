import { Module } from '@nestjs/common';
import { settingsProvider } from '@sluice/platform/config';
import { SeasonsModule } from '@sluice/seasons/control';
import { NotificationSettings } from '../notifications/notification-settings.js';
import { Notifier } from '../notifications/notifier.js';
import { SeasonTasks } from './season-tasks.js';
import { TierStarter } from './tier-starter.js';
import { TiersController } from './tiers.controller.js';

@Module({
  imports: [SeasonsModule],
  controllers: [Notifier, TiersController],
  providers: [settingsProvider(NotificationSettings), SeasonTasks, TierStarter],
})
export class SeasonSchedulingModule {}
