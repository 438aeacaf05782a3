import { Module } from '@nestjs/common';
import { settingsProvider } from '@sluice/platform/config';
import { SeasonsModule } from '@sluice/seasons';
import { NotificationSettings } from '../notifications/notification-settings.js';
import { Notifier } from '../notifications/notifier.js';
import { SeasonChores } from './season-chores.js';
import { TierStarter } from './tier-starter.js';
import { TiersController } from './tiers.controller.js';

@Module({
  imports: [SeasonsModule],
  controllers: [Notifier, TiersController],
  providers: [settingsProvider(NotificationSettings), SeasonChores, TierStarter],
})
export class SeasonSchedulingModule {}
