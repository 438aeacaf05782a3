import type { countyOutlines, CountyRow } from '@sluice/news/reports';
import { query } from '../data/api.js';
import { useLive } from '../data/use-live.js';
import { count, plural } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';

const SHADES = 4;

/** A county with stories about it is a link to them. */
export function CountyMap({ rows, hrefOf }: { rows: CountyRow[]; hrefOf: (countyFips: string) => string }) {
  const states = [...new Set(rows.flatMap(({ state }) => state ?? []))];
  if (states.length === 0)
    return (
      <Empty title="No outlet could be placed">
        Give each outlet its city, county and state, on its own page.
      </Empty>
    );
  return <Outlines states={states} rows={rows} hrefOf={hrefOf} />;
}

function Outlines({ states, rows, hrefOf }: Parameters<typeof CountyMap>[0] & { states: string[] }) {
  const outlines = useLive<ReturnType<typeof countyOutlines>>(
    `report/outlines${query({ states: states.join() })}`,
    3_600_000,
  );
  const byFips = new Map(rows.map((row) => [row.countyFips, row]));
  const most = Math.max(1, ...rows.map(({ originalAbout }) => originalAbout));
  const shadeOf = (stories: number) => Math.ceil((SHADES * Math.log1p(stories)) / Math.log1p(most));

  const county = ({ countyFips, path }: { countyFips: string; path: string }) => {
    const row = byFips.get(countyFips);
    if (!row) return null;
    const label = `${row.county}, ${row.state}: ${count(row.originalAbout)} original of ${count(row.storiesAbout)} stories about it; ${plural(row.outlets, 'outlet')}, ${row.collection}`;
    const shape = (
      <path
        d={path}
        class={`shade-${shadeOf(row.originalAbout)} ${row.outlets > row.completeOutlets ? 'incomplete' : ''}`}
      >
        <title>{label}</title>
      </path>
    );
    return row.storiesAbout > 0 ? (
      <a href={hrefOf(countyFips)} aria-label={label}>
        {shape}
      </a>
    ) : (
      shape
    );
  };
  return (
    <Loaded from={outlines}>
      {({ width, height, counties }) => (
        <>
          <svg
            class="map"
            viewBox={`0 0 ${width} ${height}`}
            role="group"
            aria-label="Map of original stories by county"
          >
            {counties.map(county)}
          </svg>
          <p class="legend muted">
            {[0, 1, SHADES].map((shade) => (
              <span>
                <i class={`swatch shade-${shade}`} />{' '}
                {shade === 0 ? 'No original story' : shade === 1 ? 'Few' : `Up to ${count(most)}`}
              </span>
            ))}
            <span>
              <i class="swatch incomplete" /> An outlet there was not fully collected
            </span>
          </p>
        </>
      )}
    </Loaded>
  );
}
