import type { DocumentType } from '@sluice/contracts';
import { type Address, addressIn, type JsonView } from '@sluice/seasons/espn';
import type { Competitor, Contest, Row, RowOf, SeasonTableName, Venue } from '@sluice/seasons/tables';

export type RowsByTable = { [Table in SeasonTableName]?: RowOf<Table>[] };

/** A row that a foreign key needs, and what stands in for it if ESPN has no such document. */
export interface Dependency {
  address: Address;
  placeholders: RowsByTable;
}

/** What a document means for the tables and for the cascade. Rows leave out `sport` and `documentId`. */
export interface Projection {
  rows?: RowsByTable;
  /** The rows of the same API that these replace, by some of their columns: a play that ESPN has withdrawn must go. */
  replaces?: { [Table in SeasonTableName]?: RowOf<Table> };
  /** Columns of rows that another document made. */
  status?: Row<Contest>;
  scores?: Row<Competitor>[];
  /** Rows that stand in until a document of their own arrives. They replace nothing. */
  placeholders?: RowsByTable;
  /** Marks the rows as a summary's, which yield to the core API's. */
  summaryTime?: string;
  needs?: Dependency[];
  /** The allow-list of links to follow. */
  children?: (Address | undefined)[];
  /** Followed only for an item of a tier, so that an opponent does not bring its own schedule. */
  childrenOfTierItem?: (Address | undefined)[];
  /** Why a list of games may not be whole. */
  doubt?: string;
  /** The season that the document says it belongs to. */
  seasonYear?: number | null;
}

/** What a parser is told about the run that reads the document. */
export interface ParseContext {
  /** Whether links to this type will be followed. A parser may save itself the reading of many that will not. */
  follows(type: DocumentType): boolean;
  seasonYear?: number | null;
  /** It is an item of a season's tier, and not a document that someone asked for alone. */
  listsSeason?: boolean;
  /** The team whose list named each coach, by the coach's URI. */
  teamsOfCoaches?: Map<string, string>;
}

/** `own` is the address that the document gives itself, or else the one asked for. */
export type Parser = (document: JsonView, own: Address, context: ParseContext) => Projection;

/** The document is not what its address promises. Asking again would not help, so it is not retried. */
export class DocumentShapeError extends Error {}

export function required<T>(value: T | null | undefined, what: string): T {
  if (value == null) throw new DocumentShapeError(`The document has no ${what}.`);
  return value;
}

export const yearOf = (own: Address) => required(own.seasonYear, 'season in its address');

/** The link, if it leads to that type of document in the same league. */
export function linkTo(
  type: DocumentType,
  own: Address,
  view: JsonView,
  ...path: string[]
): Address | undefined {
  const address = view.link(...path);
  return address?.documentType === type && address.sport === own.sport ? address : undefined;
}

/** Ids become parts of addresses, so only digits count. A negative id stands for nothing. */
export const isRealId = (id: string | null) => /^\d{1,30}$/.test(id ?? '');

/** The id of a linked or embedded document, unless it is absent or stands for nothing. */
export function realId(view: JsonView): string | null {
  const id = view.linkedId() ?? view.key('id');
  return isRealId(id) ? id : null;
}

export function venueColumns(venue: JsonView): Row<Venue> {
  return {
    name: venue.text('fullName'),
    city: venue.text('address', 'city'),
    state: venue.text('address', 'state'),
    zipCode: venue.text('address', 'zipCode'),
    country: venue.text('address', 'country'),
    capacity: venue.integer('capacity'),
    isGrass: venue.flag('grass'),
    isIndoor: venue.flag('indoor'),
  };
}

export function needsSeason({ sport }: Address, year: number | null): Dependency[] {
  return year === null
    ? []
    : [{ address: addressIn(sport, `/seasons/${year}`), placeholders: { seasons: [{ year }] } }];
}

/** The copy of a venue that is embedded in its user serves as the placeholder. */
export function needsVenue({ sport }: Address, venue: JsonView): Dependency[] {
  const id = realId(venue);
  if (!id) return [];
  return [
    {
      address: addressIn(sport, `/venues/${id}`),
      placeholders: { venues: [{ id, ...venueColumns(venue) }] },
    },
  ];
}

/** The team is always that of `year`, wherever the link points. */
export function needsTeam(
  { sport }: Address,
  year: number | null,
  id: string | null,
  name?: string,
): Dependency[] {
  if (year === null || id === null) return [];
  const placeholders: RowsByTable = { team_seasons: [{ seasonYear: year, id, displayName: name ?? null }] };
  return [{ address: addressIn(sport, `/seasons/${year}/teams/${id}`), placeholders }];
}

export function needsContest({ sport, ids }: Address): Dependency[] {
  return [
    { address: addressIn(sport, `/events/${ids.event}`), placeholders: { contests: [{ id: ids.event }] } },
  ];
}
