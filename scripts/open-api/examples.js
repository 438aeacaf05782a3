// An example for each answer, made from its schema and from what its fields are called.
const UUID = '0190a5c4-7b1e-7c52-9f0e-2d6a1b8c4e37';
const INSTANT = '2025-03-04T17:30:00.000Z';

const TEXTS = [
  [/correlationId|causationId|messageId|resourceIndexId/, UUID],
  [/Utc$|At$|Until$|Since$|Time$/, INSTANT],
  [/On$|^(day|period|week|from|to|since|until)$/, '2025-03-04'],
  [/^month$/, '2025-03'],
  [/^uri$/, 'http://sports.core.api.espn.com/v2/sports/football/leagues/nfl/seasons/2023'],
  [/url$/i, 'https://gazette.example/news/council-approves-budget'],
  [/^(source|host)$/, 'gazette.example'],
  [/^(datasets?|slug)$/, 'Ozarks'],
  [/Fips$/, '29019'],
  [/^state$/, 'MO'],
  [/^county$/, 'Boone County'],
  [/^city$/, 'Columbia'],
  [/^(outlet|sourceName)$/, 'Boone County Gazette'],
  [/^title$/, 'Council approves the budget'],
  [/text$|^excerpt$/i, 'The council approved the budget on Tuesday.'],
  [/label$|^topic$/i, 'Civic Life'],
  [/^queue$/, 'sluice.season-producer.documents'],
  [/^id$|Id$/, '130'],
];
const NUMBERS = [
  [/year$/i, 2023],
  [/share$|confidence$|accuracy$/i, 0.8],
  [/^latitude$/, 38.95],
  [/^longitude$/, -92.33],
  [/^pageSize$/, 50],
];

const valueFor = (name, table) => table.find(([pattern]) => pattern.test(name))?.[1];

export function exampleOf(schema, components, name = '') {
  if (schema.$ref) return exampleOf(components[schema.$ref.split('/').at(-1)], components, name);
  if (schema.anyOf) return exampleOf(schema.anyOf[0], components, name);
  if (schema.enum) return schema.enum[0];
  const unknown = (value) => (schema.nullable ? null : value);
  switch (schema.type) {
    case 'string':
      return schema.format === 'date-time' ? INSTANT : (valueFor(name, TEXTS) ?? unknown(name || 'text'));
    case 'number':
      return valueFor(name, NUMBERS) ?? 1;
    case 'boolean':
      return false;
    case 'array':
      return [exampleOf(schema.items, components, name)];
    default:
      return Object.fromEntries(
        (schema.required ?? []).map((field) => [
          field,
          exampleOf(schema.properties[field], components, field),
        ]),
      );
  }
}
