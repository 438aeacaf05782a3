import type { Attention, Trend, TrendPeriod } from '@sluice/contracts';
import type { Params } from '../data/route.js';
import { count } from '../parts/format.js';
import { articlesWith } from './research-parts.js';

/** Five of the hues that are furthest apart. */
export const hueOf = (search: number) => `hue-${[0, 7, 1, 8, 2][search]}`;

export const finePercent = (share: number | null) =>
  share === null ? '–' : `${Number((100 * share).toPrecision(2))}%`;

/** Twice a round number, so that the middle of the axis is round too. */
function topOf(highest: number): number {
  const step = 10 ** Math.floor(Math.log10(highest / 2));
  return 2 * step * Math.ceil(highest / 2 / step);
}

export function TrendChart({ trend, isShare, filters }: { trend: Trend; isShare: boolean; filters: Params }) {
  const { periods, searches } = trend;
  const valueOf = ({ stories, share }: Attention) => (isShare ? share : stories);
  const top = topOf(
    Math.max(
      isShare ? 0.002 : 2,
      ...periods.flatMap(({ matches }) => matches.map((match) => valueOf(match) ?? 0)),
    ),
  );
  const xOf = (index: number) => (100 * (index + 0.5)) / periods.length;
  const yOf = (value: number) => 100 * (1 - value / top);

  // A period with no story has no share, and the line breaks there.
  const pathOf = (search: number) =>
    periods.map(({ matches }, index) => {
      const value = valueOf(matches[search]!);
      const follows = index > 0 && valueOf(periods[index - 1]!.matches[search]!) !== null;
      return value === null ? '' : `${follows ? 'L' : 'M'}${xOf(index)} ${yOf(value)}`;
    });
  const point = (
    { period, from, to, stories, matches, collection }: TrendPeriod,
    index: number,
    search: number,
  ) => {
    const match = matches[search]!;
    const { query: q } = searches[search]!;
    const label = `${q}, ${period}: ${match.stories} of ${stories} stories (${finePercent(match.share)}), ${collection}`;
    const href = articlesWith({ ...filters, q, from, to, dated: 'true' });
    const place = { left: `${xOf(index)}%`, top: `${yOf(valueOf(match) ?? 0)}%` };
    return (
      match.stories > 0 && (
        <a class={`point ${hueOf(search)}`} style={place} href={href} title={label} aria-label={label} />
      )
    );
  };
  const ticks = [top, top / 2, 0].map((value) => (isShare ? finePercent(value) : count(value)));
  return (
    <>
      <div class="chart trend">
        <div class="axis y">
          {ticks.map((tick) => (
            <span>{tick}</span>
          ))}
        </div>
        <div
          class={`plot ${periods.length > 60 ? 'dense' : ''}`}
          role="group"
          aria-label={`Matching stories by ${trend.interval}`}
        >
          <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
            {periods.map(
              ({ collection }, index) =>
                collection !== 'complete' && (
                  <rect class="unproved" x={xOf(index - 0.5)} width={100 / periods.length} height={100} />
                ),
            )}
            {searches.map((_, search) => (
              <path class={hueOf(search)} d={pathOf(search).join('')} />
            ))}
          </svg>
          {searches.map((_, search) => periods.map((period, index) => point(period, index, search)))}
        </div>
        <div class="axis x">
          {[...new Set([0, periods.length >> 1, periods.length - 1])].map((index) => (
            <span style={{ left: `${xOf(index)}%`, translate: `-${xOf(index)}%` }}>
              {periods[index]!.period}
            </span>
          ))}
        </div>
      </div>
      <p class="legend muted">
        {searches.map(({ query }, search) => (
          <span>
            <i class={`swatch ${hueOf(search)}`} /> {query}
          </span>
        ))}
        <span>
          <i class="swatch unproved" /> Not proved complete
        </span>
      </p>
    </>
  );
}
