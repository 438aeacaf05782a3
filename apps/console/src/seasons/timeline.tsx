import type { RunStatus, TierStatus } from '@sluice/contracts';
import { duration, words } from '../parts/format.js';

/** Each tier's real span as a bar, and its scheduled start as a mark. A mark far past the work sits at the edge. */
export function Timeline({ run }: { run: RunStatus }) {
  const secondsIn = (at: string) => Math.max(0, Date.parse(at) - Date.parse(run.startedUtc)) / 1000;
  const now = secondsIn(
    run.state === 'running' ? new Date().toISOString() : (run.completedUtc ?? run.lastProgressUtc),
  );
  const scheduled = run.pacing === 'Fixed' ? run.tiers.map((tier) => secondsIn(tier.scheduledUtc)) : [];
  const span = Math.max(1, now, ...scheduled);
  const share = (seconds: number) => `${Math.min(100, (100 * seconds) / span)}%`;

  const row = (tier: TierStatus) => {
    const due = secondsIn(tier.scheduledUtc);
    const start = tier.startedUtc === null ? undefined : secondsIn(tier.startedUtc);
    const end = tier.completedUtc ? secondsIn(tier.completedUtc) : now;
    return (
      <li key={tier.tier}>
        <span>{words(tier.tier)}</span>
        <span class="track">
          {start !== undefined && (
            <i
              class={`span ${tier.hasGaps ? 'gaps' : tier.state}`}
              style={{ left: share(start), width: share(Math.max(0, end - start)) }}
            />
          )}
          <i class={due > span ? 'due later' : 'due'} style={{ left: share(due) }} />
        </span>
        <span class="muted">
          due at {duration(due)}, {start === undefined ? 'not started' : `started at ${duration(start)}`}
        </span>
      </li>
    );
  };
  return (
    <>
      <ol class="timeline">{run.tiers.map(row)}</ol>
      <p class="legend muted">
        <span>
          <i class="swatch actual" /> Actual, over {duration(span)}
        </span>
        <span>
          <i class="due" /> Scheduled
        </span>
        <span>
          <i class="due later" /> Scheduled for later than that
        </span>
      </p>
    </>
  );
}
