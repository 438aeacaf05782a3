import { ENTITY_LIST } from '@sluice/news/articles';
import type { TypedColumn } from '@sluice/platform/files';

export interface ExportColumn extends TypedColumn {
  /** Over `articles a`, its outlet `s` and that one's place `p`. */
  sql: string;
  meaning: string;
}

export const column = (name: string, type: string, meaning: string, sql = `a.${name}`): ExportColumn => ({
  name,
  type,
  meaning,
  sql,
});

const authorsOfKind = `(SELECT count(*) FROM article_authors WHERE article_id = a.id AND kind = 'person')`;

/** Programs rely on these names and their order, so a new column goes at the end. */
export const EXPORT_COLUMNS: readonly ExportColumn[] = [
  column('id', 'int8', "The article's number in this store."),
  column('url', 'text', 'Its address, after redirects.'),
  column('source', 'text', "The outlet's host, with its section if it has one."),
  column('source_name', 'text', "The outlet's name in the list.", 's.name'),
  column('city', 'text', "The outlet's city in the list.", 's.city'),
  column('county', 'text', "The outlet's county in the list.", 's.county'),
  column('title', 'text', 'The headline.'),
  column('authors', 'text', 'The names in its byline, separated by semicolons.'),
  column('published_at', 'timestamptz', 'When it was published, in UTC.'),
  column('extracted_at', 'timestamptz', 'When it was collected, in UTC.'),
  column('language', 'text', 'An ISO 639 code.'),
  column('status', 'text', '`extracted`, or `cleaned` once the processor has taken it up.'),
  column(
    'primary_label',
    'text',
    "Its topic: a person's correction if there is one, and otherwise the model's.",
  ),
  column('model_label', 'text', "The model's topic."),
  column('corrected_label', 'text', "A person's topic."),
  column('label_confidence', 'float8', "The estimated chance, 0 to 1, that the model's topic is right."),
  column('alternate_label', 'text', "The model's second choice."),
  column('alternate_confidence', 'float8', 'The chance that the second choice is right.'),
  column('label_model_version', 'text', 'The model that gave the topics.'),
  column('is_wire', 'bool', 'Whether `originality` is `wire`.'),
  column('wire_service', 'text', 'The agency, or `unnamed` if nothing names it.'),
  column('is_opinion', 'bool', 'Whether it is an editorial, a column or a letter.'),
  column('is_obituary', 'bool', 'Whether it is an obituary or a death notice.'),
  column(
    'duplicate_of',
    'int8',
    "The `id` of its story's origin, which may be in another dataset. Empty for the origin.",
  ),
  column(
    'entities',
    'text',
    'The names in its text, each with its category. JSON lines add offsets and coordinates.',
    ENTITY_LIST,
  ),
  column('text', 'text', "Its text without the site's boilerplate. The publisher holds the copyright."),
  column(
    'published_on',
    'date',
    'The day of publication at the outlet.',
    `to_char(a.published_on, 'YYYY-MM-DD')`,
  ),
  column('state', 'text', "The outlet's state in the list.", 's.state'),
  column(
    'source_county_fips',
    'text',
    'The five-digit FIPS code of the county where the outlet was located.',
    'p.county_fips',
  ),
  column('source_latitude', 'float8', "The outlet's latitude.", 'p.latitude'),
  column('source_longitude', 'float8', "The outlet's longitude.", 'p.longitude'),
  column('story_id', 'int8', 'The same for all copies of one story.', 'coalesce(a.duplicate_of, a.id)'),
  column(
    'originality',
    'text',
    "`original`, `wire` (an agency's) or `reprint` (another outlet's), with corrections.",
  ),
  column('model_originality', 'text', 'The same without corrections.'),
  column('origin_name', 'text', 'The agency or outlet that made a wire story or a reprint.'),
  column(
    'originality_signal',
    'text',
    'What decided: `dateline`, `byline`, `notice`, `canonical`, `path`, `section`, `shared_id`, `writer`, `copy`, `credited`, `earliest` or `none`.',
  ),
  column(
    'originality_evidence',
    'text',
    'The same as a sentence, with the words or the address that it rests on.',
  ),
  column(
    'named_authors',
    'int8',
    'How many of its authors are people, and not a staff or agency line.',
    authorsOfKind,
  ),
  column(
    'locality',
    'text',
    '`local`, `state` or `beyond`, seen from the outlet, with corrections. Empty if it names no place or the outlet has none.',
  ),
  column('model_locality', 'text', 'The same without corrections.'),
  column('place_name', 'text', 'Its main place: a town, county or state, or a place abroad.'),
  column('place_state', 'text', "That place's state, as a postal code."),
  column('place_county_fips', 'text', "That place's county."),
  column('place_latitude', 'float8', "That place's latitude."),
  column('place_longitude', 'float8', "That place's longitude."),
  column(
    'archive',
    'text',
    '`wayback`, `commoncrawl` or `warc`, for a page that did not come from the live site.',
  ),
  column(
    'captured_at',
    'timestamptz',
    'When that archive fetched the page. It is not the date of publication.',
  ),
  column('capture_location', 'text', "The capture's address, or its WARC file and offset."),
  column('is_press_release', 'bool', 'Whether it is a press release or sponsored.'),
  column('is_notice', 'bool', 'Whether it is a legal or public notice.'),
  column(
    'sections',
    'text',
    "The publisher's own sections, separated by semicolons.",
    `array_to_string(a.sections, '; ')`,
  ),
  column(
    'tags',
    'text',
    "The publisher's own tags, separated by semicolons.",
    `array_to_string(a.tags, '; ')`,
  ),
  column(
    'copy_kind',
    'text',
    'Where its text is from: `live`, `browser`, `api`, `feed`, `wayback`, `commoncrawl`, `warc` or `corpus`.',
  ),
  column('doubt', 'text', 'Why its text may be cut short, if it may.'),
];
