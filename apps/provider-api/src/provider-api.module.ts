import { Module } from '@nestjs/common';
import { APP_GUARD, APP_INTERCEPTOR } from '@nestjs/core';
import { BackfillsModule } from './archives/backfills.controller.js';
import { ArticlesModule } from './articles/articles.module.js';
import { DatasetsModule } from './datasets/datasets.module.js';
import { AccessGuard } from './http/access.guard.js';
import { JsonBodyInterceptor } from './http/json-body.interceptor.js';
import { MessagesController } from './messages/messages.controller.js';
import { ActivityHistory } from './overview/activity-history.js';
import { CurrentWarnings } from './overview/current-warnings.js';
import { OverviewController } from './overview/overview.controller.js';
import { SeasonsApiModule } from './seasons/seasons-api.module.js';

@Module({
  imports: [ArticlesModule, BackfillsModule, DatasetsModule, SeasonsApiModule],
  controllers: [MessagesController, OverviewController],
  providers: [
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_INTERCEPTOR, useClass: JsonBodyInterceptor },
    ActivityHistory,
    CurrentWarnings,
  ],
})
export class ProviderApiModule {}
