import { topicLabelOf } from '@sluice/contracts';
import { EntityModel, NameList, TopicModel, trainTopics } from '@sluice/news/analysis';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

const topics = TopicModel.bundled();
const names = EntityModel.bundled();
const found = (text, gazetteer?) =>
  names.recognize(text, gazetteer).map(({ text, category }) => `${text}: ${category}`);

describe('topics', () => {
  it.each([
    ['Point guard drops 30 as Hawks take regional crown', 'Sports'],
    ['Bluegrass trio to headline riverfront arts weekend', 'Civic Life'],
    ['Soup kitchen needs helpers; here is how to sign up', 'Civic information'],
    ['Gunman sought after clerk wounded at gas station', 'Emergencies and Public Safety'],
    ['Whooping cough spreading among infants, physicians say', 'Health'],
    ['Trustees hire principal, adopt math textbooks', 'Education'],
    ['Viaduct repairs will narrow expressway to one lane', 'Transportation Systems'],
    ['Biologists find mussels returning to restored stream', 'Environment and Planning'],
    ['Auto parts supplier to open plant, employ 400', 'Economic Development'],
    ['Challenger unseats incumbent in legislative runoff', 'Political life'],
  ])('labels "%s"', (title, label) => {
    const prediction = topics.classify({ title, text: '' });
    expect(prediction.primaryLabel).toBe(label);
    expect(prediction.alternateLabel).not.toBe(label);
    expect(prediction.confidence).toBeGreaterThanOrEqual(prediction.alternateConfidence);
  });

  it('is unsure of a text that says nothing', () => {
    expect(topics.classify({ title: '', text: '…' }).confidence).toBeLessThan(0.3);
  });

  it('reads a label however it is spelled', () => {
    expect(topicLabelOf(' emergencies & public-safety')).toBe('Emergencies and Public Safety');
    expect(topicLabelOf('Weather')).toBeUndefined();
  });

  it("learns a researcher's convention, and keeps the topics that their rows leave out", () => {
    const rows = [
      'Monday',
      'tonight',
      'upstate',
      'early',
      'again',
      'soon',
      'overnight',
      'statewide',
      'today',
      'late',
    ].map((word) => ({ title: `Forecast calls for rain ${word}`, text: '', label: 'Civic information' }));
    const { model, baselineAccuracy, crossValidatedAccuracy } = trainTopics(rows, topics);
    expect([baselineAccuracy, crossValidatedAccuracy]).toEqual([0, 1]);
    const stored = TopicModel.decode(model.encode());
    expect(stored.classify({ title: 'Rain in the forecast', text: '' }).primaryLabel).toBe(
      'Civic information',
    );
    expect(stored.classify({ title: 'Quarterback throws four touchdowns', text: '' }).primaryLabel).toBe(
      'Sports',
    );
  });

  it('cannot score well on labels that mean nothing, even when each row is there twice', () => {
    const words =
      'apple brick cloud drum eagle fern glass harp ink jade kite lamp moss nail oak pearl quilt rope silk tin'.split(
        ' ',
      );
    const rows = words.map((title, i) => ({
      title,
      text: '',
      label: ['Health', 'Sports', 'Education', 'Civic Life'][i % 4],
    }));
    expect(trainTopics([...rows, ...rows], topics).crossValidatedAccuracy).toBeLessThan(0.6);
  });
});

describe('entities', () => {
  it('finds all seven categories', () => {
    const text =
      'Mayor Elena Vasquez opened the Maple Leaf Festival at Riverside Park in Carthage on Friday. ' +
      'Students from Parkview High School sang, and Hawthorn Bank gave $500 to the Jasper County Health Department.';
    expect(found(text)).toEqual([
      'Elena Vasquez: person',
      'Maple Leaf Festival: event',
      'Riverside Park: landmark',
      'Carthage: place',
      'Parkview High School: school',
      'Hawthorn Bank: business',
      'Jasper County Health Department: institution',
    ]);
  });

  it('does not take a surname for an event', () => {
    expect(found('Coach Ryan Day said he was pleased.')).toEqual(['Ryan Day: person']);
  });

  const gazetteer = new NameList([
    { name: "lambert's cafe", category: 'place' },
    { name: "lambert's cafe", category: 'business' },
    { name: 'jay hawk', category: 'landmark' },
    { name: 'restart', category: 'business' },
    { name: 'scott', category: 'place' },
    { name: 'saint francis & co', category: 'business' },
  ]);

  it('resolves local names, whatever their accents and punctuation', () => {
    const entities = names.recognize(
      'They ate at Lambert’s Café, near Jay Hawk and St. Francis and Co. on Monday.',
      gazetteer,
    );
    expect(entities.map(({ text, category, gazetteerName }) => [text, category, gazetteerName])).toEqual([
      ['Lambert’s Café', 'business', "lambert's cafe"],
      ['Jay Hawk', 'landmark', 'jay hawk'],
      ['St. Francis and Co.', 'business', 'saint francis & co'],
    ]);
  });

  it('leaves ordinary words and surnames out of the gazetteer', () => {
    const text = 'Restart the pump, said Amy Scott. It will restart soon, Scott said.';
    expect(found(text, gazetteer)).toEqual(['Amy Scott: person', 'Scott: person']);
  });

  it('gives ordered offsets into any text', () => {
    const piece = fc.constantFrom(
      'Jane Doe',
      'St.',
      'Scott',
      ' ',
      '\n',
      '😀',
      'İ',
      'of',
      "'s",
      '-',
      'Fair',
      '\uD800',
      '.',
      '“',
    );
    const holds = fc.property(fc.string({ unit: piece, maxLength: 60, size: 'max' }), (text) => {
      let previousEnd = 0;
      for (const entity of names.recognize(text, gazetteer)) {
        expect(text.slice(entity.start, entity.end)).toBe(entity.text);
        expect(entity.start).toBeGreaterThanOrEqual(previousEnd);
        previousEnd = entity.end;
      }
    });
    fc.assert(holds, { seed: 1, numRuns: 200 });
  });
});
