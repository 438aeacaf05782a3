import { OPTIONAL_TIERS, type Page, type RunStatus, SCOPES, SPORTS } from '@sluice/contracts';
import { useState } from 'preact/hooks';
import { api } from '../data/api.js';
import { navigate } from '../data/route.js';
import { useLive } from '../data/use-live.js';
import { Form } from '../parts/actions.js';
import { Card, Field, PageHeader } from '../parts/basics.js';
import { plural, SPORT_NAMES, words } from '../parts/format.js';
import { Loaded } from '../parts/states.js';
import { Pager } from '../parts/table.js';
import { RecurringRecords } from './records.js';
import { RUNS, RunsTable } from './runs-table.js';

function yearsIn(text: string): number[] {
  return text.split(',').flatMap((part) => {
    const [, first, last = first] = /^\s*(\d{4})\s*(?:[-–]\s*(\d{4})\s*)?$/.exec(part) ?? [];
    const length = Number(last) - Number(first) + 1;
    if (!(length > 0))
      throw new Error(`"${part.trim()}" is not a year such as 2023, or a range such as 2020-2024.`);
    return Array.from({ length }, (_, index) => Number(first) + index);
  });
}

async function startSeasons(values: FormData): Promise<string> {
  const { runs } = await api<{ runs: { correlationId: string }[] }>('POST', `${RUNS}/bulk`, {
    sport: values.get('sport'),
    seasonYears: yearsIn(String(values.get('years'))),
    scope: values.get('scope'),
    include: values.getAll('include'),
  });
  if (runs.length === 1) navigate(`seasons/${runs[0]!.correlationId}`);
  return `Started ${plural(runs.length, 'season')}.`;
}

function StartForm() {
  const [sport, setSport] = useState<string>(SPORTS[0]);
  return (
    <Form label="Start" submit={startSeasons}>
      <Field label="League">
        <select name="sport" onChange={(event) => setSport(event.currentTarget.value)}>
          {SPORTS.map((name) => (
            <option value={name}>{SPORT_NAMES[name]}</option>
          ))}
        </select>
      </Field>
      <Field label="Years">
        <input name="years" required placeholder="2023, or 2020-2024" />
      </Field>
      {sport === 'FootballNcaa' && (
        <Field label="Scope">
          <select name="scope">
            {SCOPES.map((scope) => (
              <option value={scope}>{scope === 'All' ? 'All divisions' : scope.toUpperCase()}</option>
            ))}
          </select>
        </Field>
      )}
      <fieldset>
        <legend>Also include</legend>
        {OPTIONAL_TIERS.map((tier) => (
          <label class="check">
            <input type="checkbox" name="include" value={tier} /> {words(tier)}
            {tier === 'playerGameStatistics' && ' (costly)'}
          </label>
        ))}
      </fieldset>
    </Form>
  );
}

export function SeasonsPage() {
  const [page, setPage] = useState(1);
  const runs = useLive<Page<RunStatus>>(`${RUNS}?pageSize=10&page=${page}`);
  return (
    <>
      <PageHeader title="Seasons" />
      <Card title="Source seasons">
        <StartForm />
      </Card>
      <Card title="Runs">
        <Loaded from={runs}>
          {(list) => (
            <>
              <RunsTable runs={list.items} />
              <Pager of={list} onPage={setPage} />
            </>
          )}
        </Loaded>
      </Card>
      <RecurringRecords />
    </>
  );
}
