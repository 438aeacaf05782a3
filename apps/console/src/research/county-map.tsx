import type { CountyOutlines } from '@sluice/contracts';
import { query } from '../data/api.js';
import { useLive } from '../data/use-live.js';
import { Empty, Loaded } from '../parts/states.js';

export interface MappedCounty {
  countyFips: string | null;
  state: string | null;
  /** What its shade stands for. */
  value: number;
  label: string;
  href?: string;
  isIncomplete?: boolean;
}

interface MapProps {
  title: string;
  counties: MappedCounty[];
  /** The meanings of the lightest and of the darkest shade. */
  none: string;
  most: (value: number) => string;
}

const SHADES = 4;

export function CountyMap(props: MapProps) {
  const states = [...new Set(props.counties.flatMap(({ state }) => state ?? []))];
  if (states.length > 0) return <Outlines states={states} {...props} />;
  return (
    <Empty title="No outlet could be placed">
      Give each outlet its city, county and state, on its own page.
    </Empty>
  );
}

function Outlines({ states, title, counties, none, most }: MapProps & { states: string[] }) {
  const outlines = useLive<CountyOutlines>(`report/outlines${query({ states: states.join() })}`, 3_600_000);
  const byFips = new Map(counties.map((county) => [county.countyFips, county]));
  const highest = Math.max(1, ...counties.map(({ value }) => value));
  const shadeOf = (value: number) => Math.ceil((SHADES * Math.log1p(value)) / Math.log1p(highest));

  const draw = ({ countyFips, path }: { countyFips: string; path: string }) => {
    const county = byFips.get(countyFips);
    if (!county) return null;
    const { value, label, href, isIncomplete } = county;
    const shape = (
      <path d={path} class={`shade-${shadeOf(value)} ${isIncomplete ? 'incomplete' : ''}`}>
        <title>{label}</title>
      </path>
    );
    return href ? (
      <a href={href} aria-label={label}>
        {shape}
      </a>
    ) : (
      shape
    );
  };
  return (
    <Loaded from={outlines}>
      {({ width, height, counties: shapes }) => (
        <>
          <svg class="map" viewBox={`0 0 ${width} ${height}`} role="group" aria-label={title}>
            {shapes.map(draw)}
          </svg>
          <p class="legend muted">
            {[0, 1, SHADES].map((shade) => (
              <span>
                <i class={`swatch shade-${shade}`} />{' '}
                {shade === 0 ? none : shade === 1 ? 'Few' : most(highest)}
              </span>
            ))}
            {counties.some(({ isIncomplete }) => isIncomplete) && (
              <span>
                <i class="swatch incomplete" /> An outlet there is not proved complete
              </span>
            )}
          </p>
        </>
      )}
    </Loaded>
  );
}
