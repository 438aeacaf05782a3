import type { drawSample, measureAgreement, Question } from '@sluice/news/reports';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { api, type Json, query } from '../data/api.js';
import { route, setParams } from '../data/route.js';
import type { Live } from '../data/use-live.js';
import { Action } from '../parts/actions.js';
import { Card, PageHeader } from '../parts/basics.js';
import { FilterForm, Input } from '../parts/fields.js';
import { percent, plural, words } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';
import { Table } from '../parts/table.js';
import { DatasetSelect } from './dataset-select.js';

type Drawn = Awaited<ReturnType<typeof drawSample>>;
type Sample = { items: Drawn['rows']; choices: Drawn['choices'] };
type Agreement = Awaited<ReturnType<typeof measureAgreement>>;
type Answers = Record<number, Partial<Record<Question, string>>>;

const QUESTIONS = {
  topic: 'What is its topic?',
  originality: 'Is it original?',
  locality: 'Where is it about, seen from the outlet?',
};
const ORDER = Object.keys(QUESTIONS) as Question[];
const KEYS = '1234567890abcdefghijklmnopqrstuvwxyz';

function Coding({
  sample: { items, choices },
  dataset,
  coder,
}: {
  sample: Json<Sample>;
  dataset: string;
  coder: string;
}) {
  // The answers outlive the tab until they are stored.
  const memory = `sluice-coding ${items[0]?.sample} ${coder}`;
  const [answers, setAnswers] = useState(() => JSON.parse(localStorage.getItem(memory) ?? '{}') as Answers);
  const steps = items.flatMap((article) => ORDER.map((question) => ({ article, question })));
  const [position, setPosition] = useState(() =>
    [...steps, undefined].findIndex((step) => !step || !answers[step.article.id]?.[step.question]),
  );
  const [agreement, setAgreement] = useState<Json<Agreement>>();
  const step = steps[position];

  const move = (by: number) => setPosition(Math.min(Math.max(position + by, 0), steps.length));
  const answer = (choice?: string) => {
    if (!step || !choice) return;
    const next = { ...answers, [step.article.id]: { ...answers[step.article.id], [step.question]: choice } };
    localStorage.setItem(memory, JSON.stringify(next));
    setAnswers(next);
    move(1);
  };
  useLayoutEffect(() => {
    const onKey = ({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent) => {
      if (ctrlKey || metaKey || altKey || (target as Element).closest('input, select, textarea')) return;
      if (key === 'ArrowLeft' || key === 'ArrowRight') move(key === 'ArrowLeft' ? -1 : 1);
      else if (step && key.length === 1) answer(choices[step.question][KEYS.indexOf(key)]);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  const rows = items.flatMap(({ id, sample }) =>
    answers[id] ? [{ id, sample, coder, ...answers[id] }] : [],
  );
  const compare = (store: boolean) => async () => {
    const result = await api<Agreement>('POST', 'sample/answers', { dataset, rows, store });
    setAgreement(result);
    return store
      ? `Stored the answers for ${plural(result.articles, 'article')}.`
      : 'Compared. Nothing was stored.';
  };
  const actions = rows.length > 0 && (
    <>
      <Action run={compare(false)}>Compare with the model</Action>
      <Action run={compare(true)}>Store as corrections</Action>
    </>
  );
  return (
    <>
      <Card
        title={
          step
            ? `Article ${Math.floor(position / ORDER.length) + 1} of ${items.length}`
            : 'The end of the sample'
        }
        actions={actions}
      >
        {step && (
          <div role="group" aria-label={QUESTIONS[step.question]}>
            <p aria-live="polite">
              <strong>{QUESTIONS[step.question]}</strong>{' '}
              <span class="muted">Press its key. The arrow keys go back and skip.</span>
            </p>
            <p class="actions">
              {choices[step.question].map((choice, index) => (
                <button
                  aria-pressed={answers[step.article.id]?.[step.question] === choice}
                  onClick={() => answer(choice)}
                >
                  <kbd>{KEYS[index]}</kbd> {choice}
                </button>
              ))}
            </p>
          </div>
        )}
        {agreement && (
          <Table
            rows={ORDER}
            keyOf={String}
            columns={[
              ['Question', (question) => words(question), 'wide'],
              ['The model agrees', (question) => percent(agreement[question].model.accuracy), 'number'],
              ['Kappa', (question) => agreement[question].model.kappa?.toFixed(2) ?? '–', 'number'],
            ]}
          />
        )}
      </Card>
      {step && (
        <Card title={step.article.title ?? 'Untitled'}>
          <p class="muted">
            {[step.article.outlet, step.article.outlet_place, step.article.byline, step.article.published]
              .filter(Boolean)
              .join(' · ')}
          </p>
          <div class="prose">{step.article.text}</div>
        </Card>
      )}
    </>
  );
}

function DrawnSample({
  dataset,
  coder,
  size,
  seed,
}: Record<'dataset' | 'coder', string> & { size?: string; seed?: string }) {
  // It is read once, since storing corrections changes the strata that it was drawn from.
  const [drawn, setDrawn] = useState<Live<Sample>>({});
  useEffect(() => {
    api<Sample>('GET', `sample/articles${query({ dataset, size, seed })}`).then(
      (data) => setDrawn({ data }),
      (error: Error) => setDrawn({ error: error.message }),
    );
  }, []);
  return (
    <Loaded from={drawn}>{(sample) => <Coding sample={sample} dataset={dataset} coder={coder} />}</Loaded>
  );
}

export function CodingPage() {
  const { params } = route.use();
  const { dataset, coder, size = '100', seed = '1' } = params;
  return (
    <>
      <PageHeader
        title="Code a sample"
        parent="Articles"
        note="Judge a seeded sample yourself, without seeing the model's answers."
      />
      <Card title="Sample">
        <FilterForm key={query(params)} label="Draw" onFilter={setParams}>
          <DatasetSelect value={dataset} />
          <Input name="coder" label="Your name" value={coder} required />
          <Input name="size" label="Articles" type="number" value={size} />
          <Input name="seed" label="Seed" type="number" value={seed} />
        </FilterForm>
      </Card>
      {dataset && coder ? (
        <DrawnSample key={query(params)} {...{ dataset, coder, size, seed }} />
      ) : (
        <Empty title="Choose a dataset, and give your name" />
      )}
    </>
  );
}
