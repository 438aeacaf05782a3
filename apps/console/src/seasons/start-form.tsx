import {
  type AcceptedSeasons,
  CORE_TIERS,
  OPTIONAL_TIERS,
  type SourcingPreview,
  SPORT_NAMES,
} from '@sluice/contracts';
import { useRef, useState } from 'preact/hooks';
import { api } from '../data/api.js';
import { navigate } from '../data/route.js';
import { Form } from '../parts/actions.js';
import { Notice } from '../parts/basics.js';
import { Input, Select } from '../parts/fields.js';
import { duration, plural, words } from '../parts/format.js';
import { detailChoices, useLeague } from './leagues.js';
import { RUNS } from './runs-table.js';

function yearsIn(text: string): number[] {
  return text.split(',').flatMap((part) => {
    const [, first, last = first] = /^\s*(\d{4})\s*(?:[-–]\s*(\d{4})\s*)?$/.exec(part) ?? [];
    const length = Number(last) - Number(first) + 1;
    if (!(length > 0))
      throw new Error(`"${part.trim()}" is not a year such as 2023, or a range such as 2020-2024.`);
    return Array.from({ length }, (_, index) => Number(first) + index);
  });
}

/** A scope and a detail that were chosen for another league may still be in the form. */
function requestOf(values: FormData, keepsChoices = true) {
  const delays = CORE_TIERS.flatMap((tier) => (values.get(tier) ? [[tier, Number(values.get(tier))]] : []));
  return {
    sport: values.get('sport'),
    seasonYears: yearsIn(String(values.get('seasonYears'))),
    ...(keepsChoices && { scope: values.get('scope'), detail: values.get('detail') }),
    include: values.getAll('include'),
    ...(values.get('pacing') && { pacing: 'Fixed', tierDelays: Object.fromEntries(delays) }),
  };
}

async function startSeasons(values: FormData): Promise<string> {
  const { runs } = await api<AcceptedSeasons>('POST', `${RUNS}/bulk`, requestOf(values));
  if (runs.length === 1) navigate(`seasons/${runs[0]!.correlationId}`);
  const started = runs.filter(({ isNew }) => isNew).length;
  const resumed = runs.length - started;
  return [
    started > 0 && `Started ${plural(started, 'season')}.`,
    resumed > 0 && `${plural(resumed, 'season')} had a run already, which is resumed or widened.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function Estimate({ requests, seconds, notes, existingRuns }: SourcingPreview) {
  return (
    <>
      {existingRuns.map(({ seasonYear, correlationId }) => (
        <Notice tone="warn">
          <span>{seasonYear} has a run already. Start will resume or widen that run.</span>
          <a href={`#/seasons/${correlationId}`}>Open it</a>
        </Notice>
      ))}
      <Notice tone="plain">
        <div>
          <strong>{`About ${plural(requests, 'request')}, or ${duration(seconds)}.`}</strong>{' '}
          {notes.join(' ')}
        </div>
      </Notice>
    </>
  );
}

export function StartForm() {
  const [values, setValues] = useState(new FormData());
  const [preview, setPreview] = useState<SourcingPreview>();
  const league = useLeague(values.get('sport'));
  const latest = useRef<FormData>(null);
  const onEdit = async (edited: FormData) => {
    const isSameLeague = edited.get('sport') === league?.sport;
    latest.current = edited;
    setValues(edited);
    // A request that is not whole yet has no estimate, and Start says what is wrong with it.
    const estimate = await Promise.resolve()
      .then(() => api<SourcingPreview>('POST', `${RUNS}/estimate`, requestOf(edited, isSameLeague)))
      .catch(() => undefined);
    if (latest.current === edited) setPreview(estimate);
  };
  return (
    <>
      <Form label="Start" submit={startSeasons} onEdit={onEdit}>
        <Select name="sport" label="League" choices={SPORT_NAMES} />
        <Input name="seasonYears" label="Years" required placeholder="2023, or 2020-2024" />
        {league && league.scopes.length > 1 && (
          <Select
            name="scope"
            label="Scope"
            choices={Object.fromEntries(
              league.scopes.map((scope) => [scope, scope === 'All' ? 'All divisions' : scope.toUpperCase()]),
            )}
          />
        )}
        <Select name="detail" label="Detail" key={league?.sport} choices={detailChoices(league)} />
        <Select
          name="pacing"
          label="Each tier starts"
          any="When the one before is done"
          choices={{ Fixed: 'After a fixed delay' }}
        />
        {values.get('pacing') &&
          CORE_TIERS.map((tier) => (
            <Input name={tier} label={`${words(tier)} delay, min`} type="number" placeholder="the default" />
          ))}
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
      {preview && <Estimate {...preview} />}
    </>
  );
}
