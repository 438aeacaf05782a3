import type { OutletReport } from '@sluice/contracts';
import { api, type Json, query } from '../data/api.js';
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

export function OutletState({ state, reason, since, nextTryAt, consoleAdvice, warnings }: Outlet) {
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
      {!since && reason && <span class="muted">{reason}</span>}
      {[...(since && consoleAdvice ? [consoleAdvice] : []), ...warnings].map((line) => (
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

/** Why a visit that is asked for now would not start. */
function delayOf({ state, reason, pausedUntil }: Outlet): string | undefined {
  if (state === 'out_of_quota') return `${reason}, so it waits for midnight UTC`;
  return pausedUntil
    ? `its host is left alone until ${new Date(pausedUntil).toLocaleString()}: ${reason}`
    : undefined;
}

export function RunOutlet({ slug, outlet }: { slug: string; outlet: Outlet }) {
  const run = async () => {
    if (outlet.state === 'paused') throw new Error('Nothing starts while it is paused. Resume it first.');
    const { sources } = await api<{ sources: number }>(
      'POST',
      `datasets/${slug}/run${query({ source: outlet.host })}`,
    );
    if (sources === 0)
      throw new Error('Nothing starts: the list names only some of its stories, and not the outlet.');
    const delay = delayOf(outlet);
    if (delay) return `A visit is queued, but ${delay}.`;
    return outlet.state === 'blocked'
      ? `It is blocked, and Sluice will ask again only as far as the site allows: ${outlet.reason}.`
      : 'Discovery is starting.';
  };
  return (
    <Action isPrimary run={run}>
      Run now
    </Action>
  );
}
