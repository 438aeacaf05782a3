import type { Outlet } from '@sluice/news/outlets';

/** What is wrong with an outlet's city, county and state, if anything. The gazetteer is large, so it is loaded only for a place. */
export async function placeNote(
  place: Pick<Outlet, 'city' | 'county' | 'state'>,
): Promise<string | undefined> {
  if (!place.city && !place.county && !place.state) return undefined;
  const { note, state } = (await import('@sluice/news/analysis')).locateOutlet(place);
  const isOnlyState = state !== null && !place.city && !place.county;
  return (!isOnlyState && note) || undefined;
}
