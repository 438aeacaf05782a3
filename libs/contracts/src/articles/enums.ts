import { TABLE_FORMATS } from '../formats.js';

/** The Critical Information Needs, spelled as researchers' datasets spell them. */
export const TOPIC_LABELS = [
  'Civic Life',
  'Civic information',
  'Emergencies and Public Safety',
  'Health',
  'Education',
  'Transportation Systems',
  'Environment and Planning',
  'Economic Development',
  'Political life',
  'Sports',
] as const;
export type TopicLabel = (typeof TOPIC_LABELS)[number];

export const ENTITY_CATEGORIES = [
  'person',
  'place',
  'landmark',
  'school',
  'business',
  'institution',
  'event',
] as const;
export type EntityCategory = (typeof ENTITY_CATEGORIES)[number];

/** Equal for the spellings of one label. */
export const labelKey = (text: string) =>
  text
    .toLowerCase()
    .replaceAll('&', 'and')
    .replace(/[^\p{L}\d]/gu, '');

/** The label that `text` spells, whatever its letter case, spacing and punctuation. */
export function topicLabelOf(text: string): TopicLabel | undefined {
  const key = labelKey(text);
  return TOPIC_LABELS.find((label) => labelKey(label) === key);
}

/** The processor's steps, in order. `extraction` runs only when an article is reprocessed from its stored HTML. */
export const PROCESSING_STEPS = ['extraction', 'cleaning', 'labels', 'entities'] as const;
export type ProcessingStep = (typeof PROCESSING_STEPS)[number];

/** `wire` is an agency's or syndicate's, and `reprint` another outlet's. */
export const ORIGINALITIES = ['original', 'wire', 'reprint'] as const;
export type Originality = (typeof ORIGINALITIES)[number];

/** Where an article's main place lies, seen from its outlet. */
export const LOCALITIES = ['local', 'state', 'beyond'] as const;
export type Locality = (typeof LOCALITIES)[number];

/** `staff` is a line such as "Staff reports" or the outlet's own name, and `agency` another organisation's. */
export const AUTHOR_KINDS = ['person', 'staff', 'agency'] as const;
export type AuthorKind = (typeof AUTHOR_KINDS)[number];

/** What people may decide of an article. */
export const QUESTIONS = ['topic', 'originality', 'locality'] as const;
export type Question = (typeof QUESTIONS)[number];

export const EXPORT_FORMATS = [...TABLE_FORMATS, 'warc'] as const;
