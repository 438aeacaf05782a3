import { Env } from '@sluice/platform/config';
import { IsNumber, IsOptional, IsString, Matches, Max, Min, ValidateIf } from 'class-validator';

const HTTP_URL = /^https?:\/\/[^\s/]+\S*$/i;
const NEEDS_URL = { message: 'must be an http or https URL' };

export class NotificationSettings {
  @Env('SLUICE_WEBHOOK_URL', { isSecret: true })
  @IsOptional()
  @Matches(HTTP_URL, NEEDS_URL)
  webhookUrl?: string;

  @Env('SLUICE_WEBHOOK_SECRET', { isSecret: true })
  @ValidateIf((settings: NotificationSettings) => settings.webhookUrl !== undefined)
  @Matches(/^(whsec_)?[A-Za-z0-9+/]{16,}={0,2}$/, {
    message: 'must be "whsec_" and a base64 key, such as the output of "openssl rand -base64 32"',
  })
  webhookSecret?: string;

  @Env('SLUICE_SLACK_WEBHOOK_URL', { isSecret: true })
  @IsOptional()
  @Matches(HTTP_URL, NEEDS_URL)
  slackUrl?: string;

  @Env('SLUICE_SMTP_URL', { isSecret: true })
  @ValidateIf((settings: NotificationSettings) => (settings.smtpUrl ?? settings.emailTo) !== undefined)
  @Matches(/^smtps?:\/\/\S+$/i, { message: 'must look like smtp://user:password@host:587' })
  smtpUrl?: string;

  @Env('SLUICE_EMAIL_TO')
  @ValidateIf((settings: NotificationSettings) => settings.smtpUrl !== undefined)
  @Matches(/@/, { message: 'must be one or more email addresses, separated by commas' })
  emailTo?: string;

  @Env('SLUICE_EMAIL_FROM')
  @IsString()
  emailFrom: string = 'sluice@localhost';

  @Env('SLUICE_NOTIFY_RETRY_SECONDS')
  @IsNumber()
  @Min(0.01)
  @Max(3600)
  retryBaseSeconds: number = 2;
}
