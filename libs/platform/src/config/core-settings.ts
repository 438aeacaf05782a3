import { IsIn, IsInt, IsOptional, IsString, Matches, Max, Min } from 'class-validator';
import { Env } from './load-settings.js';

export class StoreSettings {
  @Env('DATABASE_URL', { isSecret: true })
  @IsOptional()
  @Matches(/^postgres(ql)?:\/\//, { message: 'must look like postgres://user:password@host:5432/database' })
  databaseUrl?: string;

  @Env('DATABASE_POOL_SIZE')
  @IsInt()
  @Min(2)
  @Max(200)
  poolSize: number = 8;

  @Env('SLUICE_DATA_DIR')
  @IsString()
  dataDir: string = '.sluice';
}

export class BrokerSettings {
  @Env('AMQP_URL', { isSecret: true })
  @IsOptional()
  @Matches(/^amqps?:\/\//, { message: 'must look like amqp://user:password@host:5672/vhost' })
  amqpUrl?: string;
}

export class ServerSettings {
  @Env('PORT')
  @IsInt()
  @Min(0)
  @Max(65_535)
  port: number = 3000;

  @Env('HOST')
  @IsString()
  host: string = '127.0.0.1';

  /** Where a process without provider-api serves health and metrics. Unset, it listens nowhere. */
  @Env('METRICS_PORT')
  @IsOptional()
  @IsInt()
  @Min(0)
  @Max(65_535)
  metricsPort?: number;

  @Env('SLUICE_API_KEY', { isSecret: true })
  @IsOptional()
  @Matches(/^[\x21-\x7e]+$/, { message: 'must be printable ASCII with no spaces, to fit a bearer token' })
  apiKey?: string;
}

export class LogSettings {
  @Env('LOG_LEVEL')
  @IsOptional()
  @IsIn(['debug', 'info', 'warn', 'error', 'silent'])
  level?: string;

  /** Unset, logs are readable on a terminal and JSON elsewhere. */
  @Env('LOG_FORMAT')
  @IsOptional()
  @IsIn(['json', 'pretty'])
  format?: string;
}
