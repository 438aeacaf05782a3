import type { OutletReport } from '@sluice/contracts';
import { api, type Json } from '../data/api.js';
import { Action } from '../parts/actions.js';
import { Badge, Time, type Tone } from '../parts/basics.js';
import { words } from '../parts/format.js';

export type Outlet = Json<OutletReport>;

export const outletRoute = (slug: string, host: string) =>
  `datasets/${slug}/sources/${encodeURIComponent(host)}`;

const TONES: Partial<Record<OutletReport['state'], Tone>> = {
  collecting: 'good',
  new: 'plain',
  paused: 'plain',
  quiet: 'warn',
  moved: 'warn',
  out_of_quota: 'warn',
};

export function OutletState({ state, reason, since, nextTryAt, advice, warnings }: Outlet) {
  return (
    <>
      <Badge tone={TONES[state] ?? 'bad'}>
        {state === 'needs_javascript' ? 'Needs JavaScript' : words(state)}
      </Badge>{' '}
      {since && (
        <span class="muted">
          since <Time at={since} />: {reason}
          {nextTryAt && (
            <>
              ; next try <Time at={nextTryAt} />
            </>
          )}
        </span>
      )}
      {[...(since && advice ? [advice] : []), ...warnings].map((line) => (
        <div class="muted">{line}</div>
      ))}
    </>
  );
}

export function PauseOutlet({ slug, outlet: { host, state } }: { slug: string; outlet: Outlet }) {
  const isPaused = state !== 'paused';
  const change = () =>
    api('PATCH', outletRoute(slug, host), { isPaused }).then(
      () => `${host} is ${isPaused ? 'paused' : 'collected again'}.`,
    );
  return <Action run={change}>{isPaused ? 'Pause' : 'Resume'}</Action>;
}
