export interface GazetteerEntry {
  name: string;
  /** An entity category, such as `school`. */
  category: string;
}

/** Lists repeat a name in their broad columns, so the specific ones come first and win. */
const CATEGORY_BY_HEADER: [RegExp, string][] = [
  [/school/i, 'school'],
  [/government|health/i, 'institution'],
  [/landmark|park/i, 'landmark'],
  [/business/i, 'business'],
  [/people|person/i, 'person'],
  [/event/i, 'event'],
  [/institution/i, 'institution'],
  [/./, 'place'],
];

export const isGazetteerHeader = (header: string): boolean => /^cached./i.test(header);

/** Merges a row's `cached_*` columns into one list of local names. */
export function gazetteerOf(columns: { header: string; names: string[] }[]): GazetteerEntry[] {
  const entries = new Map<string, GazetteerEntry>();
  for (const [pattern, category] of CATEGORY_BY_HEADER) {
    for (const name of columns.filter(({ header }) => pattern.test(header)).flatMap(({ names }) => names)) {
      if (name && !entries.has(name.toLowerCase())) entries.set(name.toLowerCase(), { name, category });
    }
  }
  return [...entries.values()];
}
