import { PACKAGE_ROOT } from '@sluice/platform/package-info';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { allCounties, type County } from './counties.js';
import { type Place, placeKey } from './geography.js';

export interface Town extends Place {
  /** 0 for a town that is known only by its post office. */
  population: number;
  timeZone?: string;
}

/** What scripts/models/make-gazetteer.js writes. */
interface GazetteerFile {
  towns: [key: string, Town][];
  foreignPopulations: Record<string, number>;
}

function add<T>(index: Map<string, T[]>, key: string, item: T): void {
  index.set(key, [item].concat(index.get(key) ?? []));
}

/** The towns and counties of the United States, and the world's large cities, by `placeKey`. */
export class PlaceGazetteer {
  readonly towns = new Map<string, Town[]>();
  readonly counties = new Map<string, County[]>();
  readonly countiesOfState = new Map<string, County[]>();
  readonly foreignPopulations: Map<string, number>;

  constructor() {
    for (const county of allCounties().values()) {
      add(this.counties, placeKey(county.shortName), county);
      add(this.countiesOfState, county.state, county);
    }
    const packed = readFileSync(path.join(PACKAGE_ROOT, 'models/gazetteer.json.gz'));
    const { towns, foreignPopulations } = JSON.parse(gunzipSync(packed).toString()) as GazetteerFile;
    for (const [key, town] of towns) add(this.towns, key, town);
    this.foreignPopulations = new Map(Object.entries(foreignPopulations));
  }
}

let loaded: PlaceGazetteer | undefined;

export const placeGazetteer = () => (loaded ??= new PlaceGazetteer());
