export interface Point {
  latitude: number;
  longitude: number;
}

/** A town or county of the United States. */
export interface Place extends Point {
  name: string;
  /** The postal code, such as MO. */
  state: string;
  countyFips: string;
}

const RADIANS = Math.PI / 180;
const EARTH_RADIUS_KM = 6371;
const haversine = (degrees: number) => Math.sin((degrees * RADIANS) / 2) ** 2;

export function kilometres(a: Point, b: Point): number {
  const across =
    Math.cos(a.latitude * RADIANS) * Math.cos(b.latitude * RADIANS) * haversine(a.longitude - b.longitude);
  return 2 * EARTH_RADIUS_KM * Math.asin(Math.sqrt(haversine(a.latitude - b.latitude) + across));
}

const SHORT_FORMS: Record<string, string> = { saint: 'st', sainte: 'ste', mount: 'mt', fort: 'ft' };

/** Equal for the spellings of a place's name: "SAINT LOUIS" and "St. Louis", "De Kalb" and "DeKalb". */
export function placeKey(name: string): string {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\b(?:sainte?|mount|fort)\b/g, (word) => SHORT_FORMS[word]!)
    .replace(/[^a-z]/g, '');
}
