import type { Outlet } from './outlet.entity.js';

/** The zone that most of each state's people live in. */
const STATES_BY_ZONE = {
  'America/New_York':
    'CT Connecticut,DE Delaware,DC District of Columbia,FL Florida,GA Georgia,IN Indiana,KY Kentucky,ME Maine,MD Maryland,MA Massachusetts,MI Michigan,NH New Hampshire,NJ New Jersey,NY New York,NC North Carolina,OH Ohio,PA Pennsylvania,RI Rhode Island,SC South Carolina,VT Vermont,VA Virginia,WV West Virginia',
  'America/Chicago':
    'AL Alabama,AR Arkansas,IL Illinois,IA Iowa,KS Kansas,LA Louisiana,MN Minnesota,MS Mississippi,MO Missouri,NE Nebraska,ND North Dakota,OK Oklahoma,SD South Dakota,TN Tennessee,TX Texas,WI Wisconsin',
  'America/Denver': 'CO Colorado,ID Idaho,MT Montana,NM New Mexico,UT Utah,WY Wyoming',
  'America/Phoenix': 'AZ Arizona',
  'America/Los_Angeles': 'CA California,NV Nevada,OR Oregon,WA Washington',
  'America/Anchorage': 'AK Alaska',
  'Pacific/Honolulu': 'HI Hawaii',
  'America/Puerto_Rico': 'PR Puerto Rico',
};

const SPLIT_STATES =
  /^(?:fl|id|in|kan|ks|ke|ky|mic?h?\b|michigan|ne\b|neb|nd|sd|or|ten|tn|tex|tx|(?:north|south|[ns]\.?) ?d)/i;

const ZONE_BY_STATE = new Map(
  Object.entries(STATES_BY_ZONE).flatMap(([zone, states]) =>
    states
      .toLowerCase()
      .split(',')
      .flatMap((state) => [[state.slice(0, 2), zone] as const, [state.slice(3), zone] as const]),
  ),
);

/** An outlet's own zone, or else its state's. */
export function timeZoneOfOutlet({
  timeZone,
  state,
}: Pick<Outlet, 'timeZone' | 'state'>): string | undefined {
  return timeZone ?? ZONE_BY_STATE.get(state?.toLowerCase().replaceAll('.', '').trim() ?? '');
}

/** For an outlet in a state that spans two zones, its town's. The gazetteer is large, so it is loaded only then. */
export async function townTimeZone(place: Pick<Outlet, 'city' | 'county' | 'state'>): Promise<string | null> {
  if (!SPLIT_STATES.test(place.state ?? '') || !(place.city ?? place.county)) return null;
  return (await import('@sluice/news/analysis')).timeZoneOf(place) ?? null;
}
