import {
  bandKeys,
  fingerprintOf,
  isBoilerplate,
  kindOf,
  learnParagraphs,
  NEAR_DUPLICATE_SIMILARITY,
  paragraphsOf,
  seededRandom,
  similarity,
  withoutParagraphs,
} from '@sluice/news/analysis';
import { describe, expect, it } from 'vitest';

function prose(seed, words) {
  const random = seededRandom(seed);
  return Array.from({ length: words }, () => `w${Math.floor(random() * 5000)}`).join(' ');
}

describe('boilerplate', () => {
  const FOOTER = 'Subscribe to our newsletter!';
  function site({ sameTitle = false } = {}) {
    const sightings = new Map();
    return {
      learn: (id, text) =>
        learnParagraphs({ id, paragraphs: paragraphsOf(text) }, sightings, () => sameTitle).toCleanAgain,
      clean: (text) =>
        withoutParagraphs(
          text,
          new Set([...sightings.keys()].filter((hash) => isBoilerplate(sightings.get(hash)))),
        ),
    };
  }

  it('is a paragraph in three stories, and names the first two for mending', () => {
    const { learn, clean } = site();
    const story = (n) => `${prose(n, 30)}\n\n${FOOTER}\n\n${FOOTER}`;
    expect([learn(1, story(1)), learn(2, story(2)), learn(2, story(2))]).toEqual([[], [], []]);
    expect(clean(story(1))).toBe(story(1));
    expect(learn(3, story(3))).toEqual([1, 2]);
    expect(clean(`One.\n\nSUBSCRIBE to our  newsletter\n\nTwo.`)).toBe('One.\n\nTwo.');
    expect(clean(FOOTER)).toBe(FOOTER);
  });

  it.each([
    ['reprinted', false, () => 8],
    ['updated under one title', true, (version) => 2 ** version],
  ])('is not a story that was %s', (_, sameTitle, length) => {
    const { learn, clean } = site({ sameTitle });
    const story = (version) =>
      [...Array.from({ length: length(version) }, (_, i) => prose(i, 30)), `Update ${version}`].join('\n\n');
    for (const version of [1, 2, 3, 4]) learn(version, story(version));
    expect(clean(story(4))).toBe(story(4));
  });
});

describe('fingerprints', () => {
  it('match a trimmed and edited copy, and no other story', () => {
    for (let seed = 1; seed <= 30; seed++) {
      const original = fingerprintOf(`${prose(seed, 400)}`);
      const copy = fingerprintOf(`CITY (AP) ${prose(seed, 340).toUpperCase()} ${prose(-seed, 20)}`);
      expect(similarity(original, copy)).toBeGreaterThan(NEAR_DUPLICATE_SIMILARITY);
      expect(bandKeys(copy).some((key) => bandKeys(original).includes(key))).toBe(true);
      expect(similarity(original, fingerprintOf(prose(seed + 100, 400)))).toBeLessThan(0.1);
    }
  });
});

describe('kindOf', () => {
  const kind = (fields) =>
    kindOf({
      url: 'https://herald.test/news/story',
      title: 'A story',
      text: 'Text.',
      authors: [],
      ...fields,
    });

  it.each([
    [{ text: 'WASHINGTON (AP) — The Senate voted.' }, 'Associated Press'],
    [{ text: 'A caption.\n\nLONDON, Nov 19 (Reuters) - Shares fell.' }, 'Reuters'],
    [{ text: '(CNN) The storm grew.' }, 'CNN'],
    [{ authors: ['The Associated Press'] }, 'Associated Press'],
    [{ authors: ['Jane Doe, AP Sports Writer'] }, 'Associated Press'],
    [{ text: 'By JANE DOE Associated Press\n\nThe Senate voted.' }, 'Associated Press'],
    [{ text: 'It rained.\n\nCopyright 2025 The Associated Press. All rights reserved.' }, 'Associated Press'],
    [{ url: 'https://herald.test/ap/national/story' }, 'Associated Press'],
    [{ url: 'https://herald.test/wire/national/story' }, 'unnamed'],
    [{ text: 'COLUMBIA, Mo. (KMIZ) — Police made an arrest.' }, null],
    [{ text: 'More students take Advanced Placement (AP) classes.' }, null],
    [{ text: 'He told CNN so.\n\nThe Associated Press contributed to this report.' }, null],
    [{ text: 'Fans cheer. (AP Photo/Jane Doe)\n\nThe team won.' }, null],
    [{ authors: ['Jane Doe'], byline: 'Jane Doe\nBy Jane Doe | Reuters' }, 'Reuters'],
    [{ byline: 'Photo: Jane Doe/AP' }, null],
    [{ authors: ['Jo Stacker'] }, null],
    [{ text: 'PARIS (AP) — It rained.', url: 'https://apnews.com/article/x' }, null],
  ])('credits %j to %s', (fields, service) => expect(kind(fields).wireService).toBe(service));

  it.each([
    [{ url: 'https://herald.test/opinion/columns/x' }, true],
    [{ title: 'Letter to the editor: Fix our roads' }, true],
    [{ title: 'EDITORIAL: Vote yes' }, true],
    [
      { title: 'Court opinion divides council', url: 'https://herald.test/news/court-opinion-divides' },
      false,
    ],
  ])('takes %j for opinion: %s', (fields, expected) => expect(kind(fields).isOpinion).toBe(expected));

  it.each([
    [{ url: 'https://herald.test/obituaries/jane-doe' }, true],
    [{ text: 'Jane Doe passed away Monday. She is survived by a son. Visitation is Friday.' }, true],
    [{ text: 'The driver passed away at the hospital, troopers said.' }, false],
  ])('takes %j for an obituary: %s', (fields, expected) => expect(kind(fields).isObituary).toBe(expected));
});
