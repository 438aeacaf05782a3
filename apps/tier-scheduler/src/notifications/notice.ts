import type { SeasonNews } from '@sluice/seasons/runs';

/** What every channel says, in its own form. */
export interface Notice {
  id: string;
  type: 'season.completed' | 'season.failed' | 'season.stalled';
  subject: string;
  text: string;
  data: SeasonNews;
}

export function noticeOf(data: SeasonNews): Notice {
  const season = `${data.sport} ${data.seasonYear}`;
  const notice = (type: Notice['type'], subject: string, detail: string, command: string): Notice => ({
    id: data.messageId,
    type,
    subject,
    text: `${subject}. ${detail}\nRun: sluice ${command}`,
    data,
  });
  const id = data.correlationId;
  if ('reason' in data) return notice('season.stalled', `${season} has stalled`, data.reason, `status ${id}`);
  const counts = `${data.documentsProcessed} documents were processed and ${data.documentsFailed} failed.`;
  return data.verified && !data.hasGaps
    ? notice('season.completed', `${season} completed and verified`, counts, `status ${id}`)
    : notice('season.failed', `${season} failed: it ended with gaps`, counts, `verify ${id} --repair`);
}
