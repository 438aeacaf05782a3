import type { DatasetReport, OverviewWarning } from '@sluice/contracts';
import { useLive } from '../data/use-live.js';
import { Badge, Card, PageHeader, Time } from '../parts/basics.js';
import { count } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';
import { Table } from '../parts/table.js';
import { UploadForm } from './upload-form.js';

export function DatasetsPage({ warnings }: { warnings?: OverviewWarning[] }) {
  const datasets = useLive<{ items: DatasetReport[] }>('datasets');
  return (
    <>
      <PageHeader title="Datasets" />
      <Card title="All datasets">
        <Loaded from={datasets}>
          {({ items }) => (
            <Table
              rows={items}
              keyOf={({ slug }) => slug}
              empty={
                <Empty title="No datasets yet">
                  A dataset is a list of outlets with a pace of its own. Upload one below.
                </Empty>
              }
              columns={[
                ['Dataset', ({ slug }) => <a href={`#/datasets/${slug}`}>{slug}</a>],
                [
                  'States',
                  ({ slug }) => {
                    const warning = warnings?.find(({ dataset }) => dataset === slug);
                    return warning ? (
                      <Badge tone="warn">{warning.message.slice(slug.length + 2)}</Badge>
                    ) : (
                      warnings && <Badge tone="good">None needs a look</Badge>
                    );
                  },
                  'wide',
                ],
                ['Outlets', ({ sources }) => count(sources), 'number'],
                ['Discovered', ({ funnel }) => count(funnel.discovered), 'number'],
                ['Extracted', ({ funnel }) => count(funnel.extracted), 'number'],
                ['Analysed', ({ funnel }) => count(funnel.analyzed), 'number'],
                ['Next discovery', ({ nextDiscoveryAt }) => <Time at={nextDiscoveryAt} />, 'number'],
              ]}
            />
          )}
        </Loaded>
      </Card>
      <Card title="Upload a list of outlets">
        <UploadForm />
      </Card>
    </>
  );
}
