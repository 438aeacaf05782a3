import type { CodingResult, Question, SampleToCode } from '@sluice/contracts';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { PERSON_KEY } from '../articles/decisions.js';
import { api, type Json, query } from '../data/api.js';
import { route, setParams } from '../data/route.js';
import type { Live } from '../data/use-live.js';
import { Card, Notice, PageHeader } from '../parts/basics.js';
import { FilterForm, Input } from '../parts/fields.js';
import { percent, plural, words } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';
import { Table } from '../parts/table.js';
import { DatasetSelect } from './dataset-select.js';

const QUESTIONS = {
  topic: 'What is its topic?',
  originality: 'Is it original?',
  locality: 'Where is it about, seen from the outlet?',
};
const ORDER = Object.keys(QUESTIONS) as Question[];
const KEYS = '1234567890abcdefghijklmnopqrstuvwxyz';

function Coding({ sample, dataset, coder }: { sample: Json<SampleToCode>; dataset: string; coder: string }) {
  const { items, choices } = sample;
  const steps = items.flatMap((article) =>
    ORDER.map((question) => ({ article, question, key: `${article.id} ${question}` })),
  );
  const [answers, setAnswers] = useState(
    () => new Map(sample.answers.map(({ id, question, answer }) => [`${id} ${question}`, answer])),
  );
  const [position, setPosition] = useState(() =>
    [...steps, undefined].findIndex((step) => !step || !answers.has(step.key)),
  );
  const [agreement, setAgreement] = useState<Json<CodingResult>>();
  const [isCompared, setCompared] = useState(false);
  const [unsaved, setUnsaved] = useState(0);
  const [error, setError] = useState<string>();
  // Answers go out one after another, so that a changed one cannot be overtaken.
  const sending = useRef(Promise.resolve());
  const step = steps[position];

  const save = async (at: number, choice: string) => {
    const { article, question, key } = steps[at]!;
    const rows = [{ id: article.id, sample: article.sample, coder, [question]: choice }];
    try {
      setAgreement(await api<CodingResult>('POST', 'sample/answers', { dataset, rows, store: true }));
    } catch (failure) {
      setError(`An answer was not saved, so its question is asked again. ${(failure as Error).message}`);
      setAnswers((given) => new Map([...given].filter(([other]) => other !== key)));
      setPosition((now) => Math.min(now, at));
    }
    setUnsaved((count) => count - 1);
  };
  const move = (by: number) => setPosition(Math.min(Math.max(position + by, 0), steps.length));
  const answer = (choice?: string) => {
    if (!step || !choice) return;
    setError(undefined);
    setAnswers(new Map(answers).set(step.key, choice));
    setUnsaved((count) => count + 1);
    sending.current = sending.current.then(() => save(position, choice));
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

  const actions = (
    <>
      <span class="muted" role="status">
        {unsaved > 0 ? 'Saving…' : `${plural(answers.size, 'answer')} saved`}
      </span>
      {agreement && !isCompared && <button onClick={() => setCompared(true)}>Compare with the model</button>}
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
                <button aria-pressed={answers.get(step.key) === choice} onClick={() => answer(choice)}>
                  <kbd>{KEYS[index]}</kbd> {choice}
                </button>
              ))}
            </p>
          </div>
        )}
        {error && <Notice tone="bad">{error}</Notice>}
        {agreement && isCompared && (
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
  // It is read once, since the page itself keeps up with the answers.
  const [drawn, setDrawn] = useState<Live<SampleToCode>>({});
  useEffect(() => {
    localStorage.setItem(PERSON_KEY, coder);
    api<SampleToCode>('GET', `sample/articles${query({ dataset, size, seed, coder })}`).then(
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
  const { dataset, coder, size = '200', seed = '1' } = params;
  return (
    <>
      <PageHeader
        title="Code a sample"
        parent="Articles"
        note="Judge a seeded sample yourself, without seeing the model's answers. Each answer is saved as you give it."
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
