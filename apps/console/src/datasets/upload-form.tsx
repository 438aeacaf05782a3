import type { ImportReport } from '@sluice/contracts';
import { useState } from 'preact/hooks';
import { api } from '../data/api.js';
import { Form } from '../parts/actions.js';
import { Field, Notice } from '../parts/basics.js';
import { count, plural } from '../parts/format.js';

const MAX_SKIPPED_SHOWN = 500;

/** Imports a list into the given dataset, or into one that the operator names. */
export function UploadForm({ slug }: { slug?: string }) {
  const [report, setReport] = useState<ImportReport>();
  const upload = async (values: FormData) => {
    const name = slug ?? encodeURIComponent(String(values.get('slug')).trim());
    setReport(undefined);
    setReport(await api<ImportReport>('POST', `datasets/${name}/import`, values.get('file')));
    return 'Imported.';
  };
  return (
    <>
      <Form label="Upload" submit={upload}>
        {!slug && (
          <Field label="Dataset name">
            <input name="slug" required placeholder="Mizzou" />
          </Field>
        )}
        <Field label="List of outlets: CSV, TSV, XLSX or plain URLs">
          <input name="file" type="file" required />
        </Field>
      </Form>
      {report && (
        <Notice tone="good">
          <div>
            <a href={`#/datasets/${report.dataset}`}>{report.dataset}</a> gained{' '}
            {plural(report.sourcesAdded, 'outlet')} and {plural(report.linksAdded, 'link')}.
            {report.skipped.length > 0 && (
              <details>
                <summary>{plural(report.skipped.length, 'row')} skipped</summary>
                <ul>
                  {report.skipped.slice(0, MAX_SKIPPED_SHOWN).map(({ row, reason }) => (
                    <li>
                      Row {count(row)}: {reason}
                    </li>
                  ))}
                </ul>
              </details>
            )}
          </div>
        </Notice>
      )}
    </>
  );
}
