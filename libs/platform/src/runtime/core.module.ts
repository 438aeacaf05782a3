import { type DynamicModule, Module } from '@nestjs/common';
import { BrokerSettings, ServerSettings, settingsProvider } from '@sluice/platform/config';
import { Database } from '@sluice/platform/database';
import {
  Bus,
  BusTransport,
  DatabaseBus,
  DeadLetters,
  Dispatcher,
  Outbox,
  RabbitBus,
} from '@sluice/platform/messaging';
import { HealthController } from './health.controller.js';
import { Housekeeper } from './housekeeper.js';
import { ServicePresence } from './service-presence.js';

/** What every service may inject: Database, Outbox, DeadLetters, Bus and ServerSettings. */
@Module({})
export class CoreModule {
  static on(database: Database, services: readonly string[]): DynamicModule {
    const shared = [
      { provide: Database, useValue: database },
      settingsProvider(ServerSettings),
      Outbox,
      DeadLetters,
      {
        provide: Bus,
        inject: [BrokerSettings, Outbox],
        useFactory: ({ amqpUrl }: BrokerSettings, outbox: Outbox) =>
          amqpUrl
            ? new RabbitBus(amqpUrl, services.length === 1 ? services[0]! : 'services', database, outbox)
            : new DatabaseBus(database, outbox),
      },
    ];
    return {
      module: CoreModule,
      global: true,
      controllers: [HealthController],
      providers: [
        ...shared,
        settingsProvider(BrokerSettings),
        { provide: ServicePresence, useValue: new ServicePresence(database, services) },
        Dispatcher,
        BusTransport,
        Housekeeper,
      ],
      exports: shared,
    };
  }
}
