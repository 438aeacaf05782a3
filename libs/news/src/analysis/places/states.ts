import { placeKey } from './geography.js';

export interface State {
  fips: string;
  code: string;
  name: string;
}

/** FIPS code, postal code, name, and the abbreviations that newspapers use. */
const LISTED = `
  01 AL Alabama Ala, 02 AK Alaska, 04 AZ Arizona Ariz, 05 AR Arkansas Ark,
  06 CA California Calif Cal, 08 CO Colorado Colo, 09 CT Connecticut Conn, 10 DE Delaware Del,
  11 DC District_of_Columbia, 12 FL Florida Fla, 13 GA Georgia, 15 HI Hawaii,
  16 ID Idaho, 17 IL Illinois Ill, 18 IN Indiana Ind, 19 IA Iowa,
  20 KS Kansas Kan Kans, 21 KY Kentucky, 22 LA Louisiana, 23 ME Maine,
  24 MD Maryland, 25 MA Massachusetts Mass, 26 MI Michigan Mich, 27 MN Minnesota Minn,
  28 MS Mississippi Miss, 29 MO Missouri, 30 MT Montana Mont, 31 NE Nebraska Neb Nebr,
  32 NV Nevada Nev, 33 NH New_Hampshire, 34 NJ New_Jersey, 35 NM New_Mexico,
  36 NY New_York, 37 NC North_Carolina, 38 ND North_Dakota, 39 OH Ohio,
  40 OK Oklahoma Okla, 41 OR Oregon Ore, 42 PA Pennsylvania Penn, 44 RI Rhode_Island,
  45 SC South_Carolina, 46 SD South_Dakota, 47 TN Tennessee Tenn, 48 TX Texas Tex,
  49 UT Utah, 50 VT Vermont, 51 VA Virginia, 53 WA Washington Wash,
  54 WV West_Virginia WVa, 55 WI Wisconsin Wis Wisc, 56 WY Wyoming Wyo, 72 PR Puerto_Rico`;

const BY_KEY = new Map<string, State>();

export const STATES: readonly State[] = LISTED.split(',').map((line) => {
  const [fips, ...names] = line.trim().split(' ') as [string, string, string, ...string[]];
  const state = { fips, code: names[0], name: names[1].replaceAll('_', ' ') };
  for (const name of names) BY_KEY.set(placeKey(name), state);
  return state;
});

/** The state that a name or abbreviation stands for: "Missouri", "MO" or "Mo.". */
export const stateNamed = (text: string): State | undefined => BY_KEY.get(placeKey(text));
