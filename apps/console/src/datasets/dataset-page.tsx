import type { DatasetReport } from '@sluice/contracts';
import { api, type Json } from '../data/api.js';
import { navigate } from '../data/route.js';
import { useLive } from '../data/use-live.js';
import { Action, Form } from '../parts/actions.js';
import { Card, PageHeader, Time } from '../parts/basics.js';
import { DeleteAction } from '../parts/delete-action.js';
import { Input } from '../parts/fields.js';
import { count, plural } from '../parts/format.js';
import { Loaded } from '../parts/states.js';
import { Backfills } from './backfills.js';
import { DatasetSettings } from './dataset-settings.js';
import { OutletsTable } from './outlets-table.js';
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

function Rename({ slug }: { slug: string }) {
  const rename = async (values: FormData) => {
    navigate(
      `datasets/${(await api<DatasetReport>('POST', `datasets/${slug}/rename`, Object.fromEntries(values))).slug}`,
    );
    return 'Renamed.';
  };
  const remove = (
    <DeleteAction path={`datasets/${slug}`} name={slug} then="datasets">
      Delete dataset
    </DeleteAction>
  );
  return (
    <Card title="Rename or delete" actions={remove}>
      <Form label="Rename" submit={rename}>
        <Input name="slug" label="New name" value={slug} required />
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
                {plural(dataset.sources, 'outlet')} · {plural(dataset.requestsToday, 'request')} today · next
                discovery <Time at={dataset.nextDiscoveryAt} />
              </>
            }
          >
            <a class="button" href={`#/articles?dataset=${slug}`}>
              Articles
            </a>
            <a class="button" href={`#/report?dataset=${slug}`}>
              Report
            </a>
            <Action run={post('retry', 'Failed links are queued again.')}>Retry failed links</Action>
            <Action isPrimary run={post('run', 'Discovery is starting.')}>
              Run now
            </Action>
          </PageHeader>
          <Funnel {...dataset} />
          <OutletsTable slug={slug} />
          <DatasetSettings {...dataset} />
          <Backfills slug={slug} />
          <Card title="Add outlets">
            <UploadForm slug={slug} />
          </Card>
          <Rename slug={slug} />
        </>
      )}
    </Loaded>
  );
}
