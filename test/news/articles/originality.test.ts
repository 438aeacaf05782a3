import {
  affiliationOf,
  agreementOf,
  authorsOf,
  creditOf,
  haveOneHeadline,
  kindOf,
  krippendorffAlpha,
  settleStory,
  storyKeys,
} from '@sluice/news/analysis';
import { cleanByline } from '@sluice/news/extraction';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

const HERALD = {
  url: 'https://rollaherald.test/news/a',
  source: 'rollaherald.test',
  outletName: 'Herald',
  outletCity: 'Rolla',
  title: 'A story',
  text: 'Text.',
  authors: [],
};
const LANTERN = {
  url: 'https://ozarklantern.test/a',
  source: 'ozarklantern.test',
  outletName: 'Ozark Lantern',
};
const closing = (line) => ({ text: `The bill passed.\n\n${line}` });

describe('credits', () => {
  const REPRINTS = [
    closing('This story was originally published by the Ozark Lantern.'),
    closing(
      'This article first appeared on May 3, 2025 in Ozark Lantern and is republished here under a Creative Commons license.',
    ),
    closing('Republished with permission from The Ozark Lantern. Read the original.'),
    closing('Ozark Lantern is part of States Newsroom, a nonprofit news network.'),
    closing('The Ozark Lantern is an independent, nonprofit newsroom covering the hills.'),
    closing('The post Bill passes appeared first on Ozark Lantern.'),
    { authors: ['Jane Doe'], byline: 'By Jane Doe | Ozark Lantern' },
    { text: 'by Jane Doe, Ozark Lantern\nThe bill passed.' },
    { text: 'JEFFERSON CITY, Mo. (Ozark Lantern) – The bill passed.' },
  ];

  it.each(REPRINTS)("finds another outlet's in %j, but not on that outlet's own site", (fields) => {
    expect(creditOf({ ...HERALD, ...fields })).toMatchObject({ kind: 'reprint', name: 'Ozark Lantern' });
    expect(creditOf({ ...HERALD, ...LANTERN, ...fields })).toBeNull();
  });

  it.each([
    [
      { canonicalUrl: 'https://www.ozarklantern.test/a' },
      { kind: 'reprint', signal: 'canonical', host: 'ozarklantern.test' },
    ],
    [{ canonicalUrl: 'https://apnews.com/article/a' }, { kind: 'wire', name: 'Associated Press' }],
    [closing('Reprinted with permission.'), { kind: 'reprint', name: null }],
    [closing('— The Associated Press'), { kind: 'wire', name: 'Associated Press' }],
    [{ text: 'TOPEKA, Kan. (AP) Lawmakers met.' }, { kind: 'wire', signal: 'dateline' }],
    [{ byline: 'Jane Doe, Prairie News Service' }, { kind: 'wire', name: 'Prairie News Service' }],
    [
      { byline: 'Jane Doe, Farm+Net', wireNames: ['farm+net'] },
      { kind: 'wire', name: 'farm+net' },
    ],
  ])('reads %j', (fields, credit) => expect(creditOf({ ...HERALD, ...fields })).toMatchObject(credit));

  it.each([
    { canonicalUrl: 'https://amp.rollaherald.test/a' },
    { canonicalUrl: 'https://rollaherald.example/a' },
    closing('This article originally appeared on Rolla Daily Herald: Bill passes'),
    closing('Originally published on March 3, 2025.'),
    closing('The Ozark Lantern first reported the vote.'),
    closing('The gym was used by Rolla High School.'),
    { byline: 'Jane Doe, Special to the Herald' },
    { byline: 'Jane Doe, Farm+Net' },
    { authors: ['Emily Post'], byline: 'Emily Post' },
    { authors: ['Local News'] },
  ])('finds none in %j', (fields) => expect(creditOf({ ...HERALD, ...fields })).toBeNull());
});

it.each([
  ['Jane Doe', 'person'],
  ['Jo Stacker', 'person'],
  ['Herald Staff', 'staff'],
  ['Rolla Herald', 'staff'],
  ['Submitted', 'staff'],
  ['The Associated Press', 'agency'],
  ['Missouri Independent', 'agency'],
])('takes the author %s for %s', (name, kind) =>
  expect(authorsOf({ ...HERALD, authors: [name] })).toMatchObject([{ kind }]),
);

it.each([
  ['Jane Doe KXYZ12', ['Jane Doe']],
  ['Jo Li KZ3', ['Jo Li']],
  ['Jane Doe Ozark Independent', ['Jane Doe']],
  ['Jane Q. Doe Kansas City Beacon', ['Jane Q. Doe']],
  ['Mary Ann Post', ['Mary Ann Post']],
])('parts the writer from the outlet in "%s"', (byline, names) => expect(cleanByline(byline)).toEqual(names));

it.each([
  [{ title: 'Jane A. Doe, 1941-2025' }, 'isObituary'],
  [{ title: 'John "Jack" Doe (March 3, 1950 - May 1, 2025)' }, 'isObituary'],
  [{ sections: ['Obituaries'] }, 'isObituary'],
  [{ sections: ['Opinion > Letters'] }, 'isOpinion'],
  [{ url: 'https://rollaherald.test/press-releases/bank-opens' }, 'isPressRelease'],
  [{ text: 'FOR IMMEDIATE RELEASE\nThe bank opens.' }, 'isPressRelease'],
  [{ text: 'Notice is hereby given that the council meets.' }, 'isNotice'],
  [{ title: 'Honor Roll 2024-2025' }, undefined],
  [{ text: 'The police said in a press release that the road is open.' }, undefined],
])('files %j as %s', (fields, kind) => {
  const kinds = Object.entries(kindOf({ ...HERALD, ...fields })).filter(([, value]) => value === true);
  expect(kinds.map(([name]) => name)).toEqual(kind ? [kind] : []);
});

describe('a writer', () => {
  const at = (source, stories, borrowed = 0) => ({ source, stories, borrowed });

  it.each([
    [[at('a', 2)], { home: null, isExclusive: false, isSyndicated: false }],
    [[at('a', 4), at('b', 1)], { home: 'a', isExclusive: false, isSyndicated: false }],
    [[at('a', 12), at('b', 1), at('c', 9, 9)], { home: 'a', isExclusive: true, isSyndicated: false }],
    [[at('a', 5), at('b', 5)], { home: null, isExclusive: false, isSyndicated: false }],
    [[at('a', 3, 2), at('b', 1)], { home: null, isExclusive: false, isSyndicated: true }],
  ])('with the stories %j is %j', (outlets, affiliation) =>
    expect(affiliationOf(outlets)).toEqual(affiliation),
  );

  const judged = (fields, writer) => {
    const article = { ...HERALD, ...fields };
    const writers = writer && [{ name: 'Jane Doe', homeName: null, ...writer }];
    const [{ originality, signal }] = settleStory([{ ...article, credit: creditOf(article), writers }]);
    return `${originality} by ${signal}`;
  };
  const NATIONAL = { url: 'https://rollaherald.test/news/national/senate-votes' };
  const SHARED = { url: 'https://rollaherald.test/news/article_0a1b2c3d-1111-5222-8333-444455556666.html' };

  it.each([
    [{}, undefined, 'original by none'],
    [{}, { home: 'rollaherald.test' }, 'original by writer'],
    [{}, { home: 'ozarklantern.test', isExclusive: true }, 'reprint by writer'],
    [{}, { home: 'ozarklantern.test' }, 'original by none'],
    [{}, { isSyndicated: true }, 'wire by writer'],
    [NATIONAL, undefined, 'wire by section'],
    [NATIONAL, { home: 'rollaherald.test' }, 'original by writer'],
    [SHARED, undefined, 'wire by shared_id'],
    [{ text: 'TOPEKA, Kan. (AP) Lawmakers met.' }, { home: 'rollaherald.test' }, 'wire by dateline'],
  ])('of %j who is %j makes it %s', (fields, writer, verdict) =>
    expect(judged(fields, writer)).toBe(verdict),
  );
});

it('takes one headline at two outlets within three days for one story, and finds the pair by a key', () => {
  const headed = (source, day, title = 'Senate passes the state budget bill') => ({
    source,
    title,
    url: `https://${source}/a`,
    publishedAt: new Date(Date.UTC(2025, 2, day)),
  });
  for (let day = 1; day <= 3; day++) {
    const [first, second] = [
      headed('a.test', day),
      headed('b.test', day + 3, 'Senate Passes the State Budget Bill!'),
    ];
    expect(haveOneHeadline(first, second)).toBe(true);
    expect(storyKeys(first).filter((key) => storyKeys(second).includes(key))).toHaveLength(1);
  }
  expect(haveOneHeadline(headed('a.test', 1), headed('b.test', 5))).toBe(false);
  expect(haveOneHeadline(headed('a.test', 1), headed('a.test', 1))).toBe(false);
  expect(haveOneHeadline(headed('a.test', 1, 'Police blotter'), headed('b.test', 1, 'Police blotter'))).toBe(
    false,
  );
});

describe('a story', () => {
  const copy = (id, host, day, credit = null) => ({
    id,
    source: `${host}.test`,
    url: `https://${host}.test/${id}`,
    credit: credit && { signal: 'notice', quote: `from ${credit.name}`, ...credit },
    publishedAt: new Date(2025, 2, day),
    extractedAt: new Date(),
  });
  const lantern = { kind: 'reprint', name: 'Ozark Lantern' };

  it.each([
    {
      name: 'starts with the earliest copy',
      copies: [copy(1, 'a', 5), copy(2, 'b', 3), copy(3, 'b', 4)],
      expected: ['reprint 2 b.test', 'original null null', 'original 2 null'],
    },
    {
      name: 'starts with the credited outlet, even if its date is later',
      copies: [copy(1, 'a', 1), copy(2, 'b', 2, lantern), copy(3, 'ozarklantern', 3)],
      expected: ['reprint 3 ozarklantern.test', 'reprint 3 ozarklantern.test', 'original null null'],
    },
    {
      name: 'has no original if the credited outlet is not collected',
      copies: [copy(1, 'a', 1), copy(2, 'b', 2, lantern)],
      expected: ['reprint null Ozark Lantern', 'reprint 1 Ozark Lantern'],
    },
    {
      name: "is wire in every copy if one has the agency's credit",
      copies: [
        copy(1, 'a', 1),
        copy(2, 'b', 2, { kind: 'wire', name: 'Reuters' }),
        copy(3, 'c', 2, { kind: 'wire', name: null }),
      ],
      expected: ['wire null Reuters', 'wire 1 Reuters', 'wire 1 Reuters'],
    },
  ])('$name, in any order', ({ copies, expected }) => {
    const holds = fc.property(fc.shuffledSubarray(copies, { minLength: copies.length }), (shuffled) => {
      const settled = settleStory(shuffled).sort((a, b) => a.id - b.id);
      expect(
        settled.map(
          ({ originality, duplicateOf, originName }) => `${originality} ${duplicateOf} ${originName}`,
        ),
      ).toEqual(expected);
    });
    fc.assert(holds, { seed: 1, numRuns: 20 });
  });
});

describe('agreement', () => {
  it("gives Cohen's kappa, precision and recall", () => {
    const cells = [
      ['yes', 'yes', 20],
      ['yes', 'no', 5],
      ['no', 'yes', 10],
      ['no', 'no', 15],
    ];
    const { accuracy, kappa, labels } = agreementOf(
      cells.map(([truth, given, weight]) => ({ truth, given, weight })),
    );
    expect([accuracy, kappa]).toEqual([0.7, 0.4]);
    expect(labels[0]).toMatchObject({ label: 'yes', precision: 0.667, recall: 0.8, kappa: 0.4 });
    expect(agreementOf([])).toMatchObject({ accuracy: null, kappa: null });
  });

  it("gives the alpha of Krippendorff's example with four coders and missing answers", () =>
    expect(
      krippendorffAlpha(
        '111 2232 3333 3333 2222 1234 4444 1121 2222 555 11 3'.split(' ').map((answers) => [...answers]),
      ),
    ).toBe(0.743));
});
