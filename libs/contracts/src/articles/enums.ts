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

const labelKey = (text: string) =>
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
