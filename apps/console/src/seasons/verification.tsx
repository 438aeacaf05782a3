import type { RunStatus, VerificationReport } from '@sluice/contracts';
import { api } from '../data/api.js';
import { Action } from '../parts/actions.js';
import { Badge, Card, Notice, Time, type Tone } from '../parts/basics.js';
import { count, plural, withoutLeague, words } from '../parts/format.js';
import { Empty } from '../parts/states.js';
import { Table } from '../parts/table.js';
import { RUNS } from './runs-table.js';

function verdictOf({ passed, failedHere, pending = 0 }: VerificationReport): [Tone, string] {
  if (failedHere > 0) return ['bad', `${count(failedHere)} failed here.`];
  return passed
    ? ['good', 'Nothing failed here.']
    : ['plain', `Nothing has failed so far. Still on their way: ${count(pending)}.`];
}

function Report({ report }: { report: VerificationReport }) {
  const [tone, verdict] = verdictOf(report);
  return (
    <>
      <Notice tone={tone}>
        <span>
          {verdict}
          {report.espnLacks > 0 && ` ESPN lacks ${count(report.espnLacks)}.`} Checked{' '}
          <Time at={report.verifiedUtc} />.
        </span>
      </Notice>
      <Table
        rows={report.checks}
        keyOf={({ name }) => name}
        columns={[
          ['Check', ({ name }) => words(name), 'wide'],
          ['Checked', ({ checked }) => count(checked), 'number'],
          ['ESPN lacks', ({ espnLacks }) => count(espnLacks), 'number'],
          [
            'Failed here',
            ({ failedHere }) => (failedHere > 0 ? <Badge tone="bad">{count(failedHere)}</Badge> : 0),
            'number',
          ],
        ]}
      />
      {report.findings.length > 0 && (
        <details open={report.failedHere > 0}>
          <summary>{plural(report.findings.length, 'finding')}</summary>
          <Table
            rows={report.findings}
            keyOf={({ detail, uri }) => detail + uri}
            columns={[
              [
                'Cause',
                ({ cause }) =>
                  cause === 'failedHere' ? <Badge tone="bad">Failed here</Badge> : <Badge>ESPN lacks</Badge>,
              ],
              [
                'Finding',
                ({ detail, uri }) => (
                  <>
                    {detail} <code>{withoutLeague(uri ?? '')}</code>
                  </>
                ),
                'wide',
              ],
            ]}
          />
        </details>
      )}
    </>
  );
}

export function Verification({ run: { correlationId, state, verification } }: { run: RunStatus }) {
  const verify = (repair: boolean) => () =>
    api('POST', `${RUNS}/${correlationId}/verify`, { repair }).then(() =>
      repair ? 'Repairing.' : 'Checked.',
    );
  const actions = state !== 'rolledBack' && (
    <>
      <Action run={verify(false)}>Verify now</Action>
      {verification && verification.failedHere > 0 && state !== 'cancelled' && (
        <Action isPrimary run={verify(true)}>
          Repair
        </Action>
      )}
    </>
  );
  return (
    <Card title="Verification" actions={actions}>
      {verification ? (
        <Report report={verification} />
      ) : (
        <Empty title="Not verified yet">A season is verified when it completes.</Empty>
      )}
    </Card>
  );
}
