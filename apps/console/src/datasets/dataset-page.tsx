import type { DatasetReport } from '@sluice/news/datasets';
import { api, type Json } from '../data/api.js';
import { useLive } from '../data/use-live.js';
import { Action, Form } from '../parts/actions.js';
import { Card, Field, PageHeader, Time } from '../parts/basics.js';
import { count, plural } from '../parts/format.js';
import { Loaded } from '../parts/states.js';
import { SourcesTable } from './sources-table.js';
import { UploadForm } from './upload-form.js';

type Report = Json<DatasetReport>;

const STEPS = {
  discovered: 'Discovered',
  verified: 'Verified',
  extracted: 'Extracted',
  cleaned: 'Cleaned',
  analyzed: 'Analysed',
};
const LOSSES = { not_article: 'not articles', paywalled: 'paywalled', '403': 'forbidden', '404': 'missing' };
const SETTINGS = {
  interRequestMin: 'Least gap, s',
  interRequestMax: 'Most gap, s',
  batchSize: 'Links a batch',
  batchSleepSeconds: 'Rest between batches, s',
  captchaBackoffBase: 'First pause, s',
  captchaBackoffMax: 'Longest pause, s',
  maxArticles: 'Links a source',
  daysBack: 'Days back',
  maxConcurrentRequests: 'Requests at once',
  maxRequestsPerDay: 'Requests a day',
  keepRejectedDays: 'Days to keep rejected pages',
};

const keysOf = <T extends object>(object: T) => Object.keys(object) as (keyof T & string)[];

function Funnel({ funnel, links }: Report) {
  return (
    <Card title="Funnel">
      <ol class="funnel">
        {keysOf(STEPS).map((step) => (
          <li>
            <span>{STEPS[step]}</span>
            <progress max={Math.max(1, funnel.discovered)} value={funnel[step]} aria-label={STEPS[step]} />
            <b>{count(funnel[step])}</b>
          </li>
        ))}
      </ol>
      <p class="muted">
        Gave no article:{' '}
        {keysOf(LOSSES)
          .map((status) => `${count(links[status])} ${LOSSES[status]}`)
          .join(', ')}
      </p>
    </Card>
  );
}

function Settings(dataset: Report) {
  const save = (values: FormData) => {
    const read = (name: string, text: string) => (text === '' ? null : name === 'cron' ? text : Number(text));
    const changes = Object.fromEntries(
      [...values].map(([name, value]) => [name, read(name, String(value).trim())]),
    );
    return api('PATCH', `datasets/${dataset.slug}`, changes).then(() => 'Saved.');
  };
  return (
    <Card title="Pace and schedule">
      <Form label="Save" submit={save}>
        {keysOf(SETTINGS).map((name) => (
          <Field label={SETTINGS[name]}>
            <input
              name={name}
              type="number"
              min={0}
              step="any"
              placeholder="no limit"
              defaultValue={String(dataset[name] ?? '')}
            />
          </Field>
        ))}
        <Field label="Cron, in UTC">
          <input name="cron" placeholder="no schedule" defaultValue={dataset.cron ?? ''} />
        </Field>
      </Form>
    </Card>
  );
}

export function DatasetPage({ slug }: { slug: string }) {
  const post = (action: string, done: string) => () =>
    api('POST', `datasets/${slug}/${action}`).then(() => done);
  return (
    <Loaded from={useLive<DatasetReport>(`datasets/${slug}`)}>
      {(dataset) => (
        <>
          <PageHeader
            title={dataset.slug}
            parent="Datasets"
            note={
              <>
                {plural(dataset.sources, 'source')} · {plural(dataset.requestsToday, 'request')} today · next
                discovery <Time at={dataset.nextDiscoveryAt} />
              </>
            }
          >
            <a class="button" href={`#/articles?dataset=${slug}`}>
              Articles
            </a>
            <Action run={post('retry', 'Failed links are queued again.')}>Retry failed links</Action>
            <Action isPrimary run={post('run', 'Discovery is starting.')}>
              Run now
            </Action>
          </PageHeader>
          <Funnel {...dataset} />
          <SourcesTable slug={slug} />
          <Settings {...dataset} />
          <Card title="Add sources">
            <UploadForm slug={slug} />
          </Card>
        </>
      )}
    </Loaded>
  );
}
