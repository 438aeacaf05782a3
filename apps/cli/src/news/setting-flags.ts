/** The flags of `sluice dataset set`. Commander turns each into the key of the same setting in the API. */
export const SETTING_FLAGS = [
  ['--inter-request-min <seconds>', 'the least time between two requests to a host'],
  ['--inter-request-max <seconds>', 'the most time between two requests to a host'],
  ['--batch-sleep-seconds <seconds>', "a host's rest between batches"],
  ['--captcha-backoff-base <seconds>', 'the first pause after a block'],
  ['--captcha-backoff-max <seconds>', 'the longest pause after a block'],
  ['--batch-size <n>', 'links fetched from a host between two rests'],
  ['--max-articles <n>', 'the newest links that discovery takes from each outlet'],
  ['--days-back <n>', 'how far back discovery looks, or "none"'],
  ['--keep-rejected-days <n>', 'how long the pages that gave no article are kept, or "none" for ever'],
  ['--archive-fallback <true|false>', 'look up links that answer 404 or 410 in the Wayback Machine'],
  ['--pages-only <true|false>', "read every story from its own page, and none from an outlet's API or feed"],
  ['--cron <expression>', 'when the services run discovery, in UTC, or "none"'],
  ['--max-concurrent-requests <n>', 'requests in flight at once, or "none"'],
  ['--max-requests-per-day <n>', 'requests in one UTC day, or "none"'],
] as const;
