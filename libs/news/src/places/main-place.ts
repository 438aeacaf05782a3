import type { Locality } from '@sluice/contracts';
import type { Entity } from '@sluice/news/analysis';
import { kilometres, type Place } from './geography.js';
import type { OutletLocation } from './locate-outlet.js';
import { isPlace, type ResolvedMention, resolvePlaces, withCoordinates } from './resolve-places.js';

/** A story this near its outlet is local, even across a county line. */
export const LOCAL_KM = 25;
const DATELINE_WEIGHT = 3;
/** A mention this far into the text counts half as much as one at its start. */
const HALF_WEIGHT_CHARACTERS = 1500;
/** A state or country is often named in passing, or as part of a name. */
const REGION_WEIGHT = 0.4;

/** A town or county has all fields, a state its name and code, and a place abroad only its name. */
export type MainPlace = Pick<Place, 'name'> & Partial<Place>;

export interface Geography {
  entities: Entity[];
  place: MainPlace | null;
  /** Null if the article names no place, or its outlet has none. */
  locality: Locality | null;
}

function asMainPlace({ mention, meaning }: ResolvedMention): MainPlace {
  if (meaning === 'abroad') return { name: mention.text };
  if (!isPlace(meaning)) return { name: meaning.name, state: meaning.code };
  const { name, state, countyFips, latitude, longitude } = meaning;
  return { name, state, countyFips, latitude, longitude };
}

/** The county, state or foreign place that is named most and earliest, and within a county the town. */
function mainPlaceOf(resolved: ResolvedMention[]): MainPlace | null {
  const [areas, names] = [new Map<string, number>(), new Map<string, number>()];
  const areaOf = (place: MainPlace) => place.countyFips ?? place.state ?? 'abroad';
  const places = resolved.map((found) => {
    const place = asMainPlace(found);
    const { isDateline, start, region } = found.mention;
    const kind = isDateline ? DATELINE_WEIGHT : region === found.meaning ? REGION_WEIGHT : 1;
    const weight = kind / (1 + start / HALF_WEIGHT_CHARACTERS);
    areas.set(areaOf(place), (areas.get(areaOf(place)) ?? 0) + weight);
    names.set(place.name, (names.get(place.name) ?? 0) + weight);
    return place;
  });
  return (
    places.sort(
      (a, b) => areas.get(areaOf(b))! - areas.get(areaOf(a))! || names.get(b.name)! - names.get(a.name)!,
    )[0] ?? null
  );
}

function localityOf(place: MainPlace | null, { place: home }: OutletLocation): Locality | null {
  if (!place || !home) return null;
  if (
    place.countyFips &&
    (home.servedCounties.includes(place.countyFips) || kilometres(home, place as Place) <= LOCAL_KM)
  )
    return 'local';
  return place.state === home.state ? 'state' : 'beyond';
}

/** Where a story takes place, as its outlet's readers would understand it. */
export function geographyOf(
  { title, text }: { title: string; text: string },
  entities: Entity[],
  outlet: OutletLocation,
): Geography {
  const resolved = resolvePlaces(text, entities, outlet.place);
  let place = mainPlaceOf(resolved.length > 0 ? resolved : resolvePlaces(title, [], outlet.place));
  // A school or business from the outlet's own list of local names places a story that names no town.
  if (
    !place?.countyFips &&
    outlet.place &&
    (place?.state ?? outlet.state) === outlet.state &&
    (!place || place.state)
  ) {
    const { servedCounties, ...home } = outlet.place;
    if (entities.some(({ gazetteerName, text }) => gazetteerName && text.includes(' '))) place = home;
  }
  return { entities: withCoordinates(entities, resolved), place, locality: localityOf(place, outlet) };
}
