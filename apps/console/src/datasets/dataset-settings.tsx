import type { DatasetReport } from '@sluice/contracts';
import { api, type Json } from '../data/api.js';
import { Form } from '../parts/actions.js';
import { Card } from '../parts/basics.js';
import { changesIn, Input } from '../parts/fields.js';

/** Each setting's label, and what an empty field means. One with no such meaning must be filled. */
const NUMBERS = {
  interRequestMin: ['Least gap, s'],
  interRequestMax: ['Most gap, s'],
  batchSize: ['Links a batch'],
  batchSleepSeconds: ['Rest between batches, s'],
  captchaBackoffBase: ['First pause, s'],
  captchaBackoffMax: ['Longest pause, s'],
  maxArticles: ['Links from each outlet'],
  daysBack: ['Days back', 'no limit'],
  maxConcurrentRequests: ['Requests at once', 'no limit'],
  maxRequestsPerDay: ['Requests a day', 'no limit'],
  keepRejectedDays: ['Days to keep rejected pages', 'no limit'],
} satisfies Record<string, [string, string?]>;

export function DatasetSettings(dataset: Json<DatasetReport>) {
  // Only what was edited is sent, so that a tab opened earlier undoes nothing that was saved since.
  const save = (values: FormData, edited: ReadonlySet<string>) => {
    const typed = (name: string, text: string | null) =>
      name === 'archiveFallback' || name === 'pagesOnly'
        ? text !== null
        : name === 'cron' || text === null
          ? text
          : Number(text);
    const changes = Object.entries(changesIn(values, edited)).map(([name, text]) => [
      name,
      typed(name, text),
    ]);
    return api('PATCH', `datasets/${dataset.slug}`, Object.fromEntries(changes)).then(() => 'Saved.');
  };
  return (
    <Card title="Pace and schedule">
      <Form label="Save" submit={save}>
        {Object.entries(NUMBERS).map(([name, [label, empty]]: [string, [string, string?]]) => (
          <Input
            name={name}
            label={label}
            type="number"
            value={dataset[name as keyof typeof NUMBERS]}
            placeholder={empty}
            required={!empty}
          />
        ))}
        <Input name="cron" label="Cron, in UTC" value={dataset.cron} placeholder="no schedule" />
        <label class="check">
          <input type="checkbox" name="archiveFallback" defaultChecked={dataset.archiveFallback} /> Look up
          links that are gone in the Wayback Machine
        </label>
        <label class="check">
          <input type="checkbox" name="pagesOnly" defaultChecked={dataset.pagesOnly} /> Read every story from
          its own page
        </label>
      </Form>
    </Card>
  );
}
