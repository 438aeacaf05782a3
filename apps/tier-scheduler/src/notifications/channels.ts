import type { HttpClient } from '@sluice/platform/http';
import { createHmac } from 'node:crypto';
import type { Notice } from './notice.js';
import type { NotificationSettings } from './notification-settings.js';

export const SEND_TIMEOUT_MS = 15_000;

/** Resolves once the other side has accepted the notice. */
export type Channel = (notice: Notice) => Promise<void>;

async function postJson(http: HttpClient, url: string, body: string, headers: Record<string, string> = {}) {
  const allHeaders = { 'content-type': 'application/json', ...headers };
  const { status } = await http.request({
    url,
    method: 'POST',
    headers: allHeaders,
    body,
    wantsBody: () => false,
  });
  if (status < 200 || status > 299) throw new Error(`the receiver answered ${status}`);
}

/** Signed as the Standard Webhooks specification says. The id stays the same over retries. */
function webhook(http: HttpClient, url: string, secret: string): Channel {
  const key = Buffer.from(secret.replace(/^whsec_/, ''), 'base64');
  return ({ id, type, data }) => {
    const body = JSON.stringify({ type, timestamp: data.occurredAt, data });
    const timestamp = String(Math.floor(Date.now() / 1000));
    const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
    return postJson(http, url, body, {
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': `v1,${signature}`,
    });
  };
}

function slack(http: HttpClient, url: string): Channel {
  // Slack reads angle brackets as links and mentions.
  const escape = (text: string) =>
    text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return ({ text }) => postJson(http, url, JSON.stringify({ text: escape(text) }));
}

function email(url: string, from: string, to: string): Channel {
  return async ({ id, subject, text }) => {
    const { createTransport } = await import('nodemailer');
    const timeouts = {
      connectionTimeout: SEND_TIMEOUT_MS,
      greetingTimeout: SEND_TIMEOUT_MS,
      socketTimeout: SEND_TIMEOUT_MS,
    };
    const transport = createTransport({ url, ...timeouts });
    await transport.sendMail({ from, to, subject: `Sluice: ${subject}`, text, messageId: `<${id}@sluice>` });
  };
}

/** The channels that the operator has configured, by name. */
export function channelsOf(settings: NotificationSettings, http: HttpClient): Record<string, Channel> {
  const { webhookUrl, webhookSecret, slackUrl, smtpUrl, emailFrom, emailTo } = settings;
  return {
    ...(webhookUrl && { webhook: webhook(http, webhookUrl, webhookSecret!) }),
    ...(slackUrl && { slack: slack(http, slackUrl) }),
    ...(smtpUrl && { email: email(smtpUrl, emailFrom, emailTo!) }),
  };
}
