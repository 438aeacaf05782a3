import { labelKey, type TopicLabel } from '@sluice/contracts';
import { type Filed, sectionsOf } from '../sections.js';

const SECTION_WORDS: Record<TopicLabel, RegExp> = {
  Sports: /\b(?:sports?|preps?|football|basketball|baseball|softball|soccer|wrestling|athletics)\b/,
  Education: /^(?:(?:higher |k )?education|schools?(?: news)?)$/,
  Health: /^(?:health(?: ?care| and \w+| news)?|medical|wellness)$/,
  'Emergencies and Public Safety':
    /^(?:crimes?(?: and \w+)?|public safety|police(?: and \w+)?|cops(?: and \w+)?|courts)$/,
  'Political life': /^(?:(?:\w+ )?politics|elections?|government(?: and politics)?|legislature)$/,
  'Economic Development': /^(?:(?:local )?business(?: news)?|economy|real estate)$/,
  'Environment and Planning': /^(?:environment|climate|weather)$/,
  'Transportation Systems': /^(?:transportation|traffic|transit)$/,
  'Civic Life':
    /^(?:arts?(?: and \w+)?|entertainment|religion|faith|lifestyles?|things to do|culture|music)$/,
  'Civic information': /^(?:public notices?|non ?profits?|announcements)$/,
};

/** For each label, whether the publisher has filed the story under it. A dataset's own label must be a section's name. */
export function filedUnder(article: Filed, labels: readonly string[]): boolean[] {
  const sections = sectionsOf(article);
  return labels.map((label) => {
    const words = Object.hasOwn(SECTION_WORDS, label) ? SECTION_WORDS[label as TopicLabel] : undefined;
    return sections.some((section) => labelKey(section) === labelKey(label) || words?.test(section));
  });
}
