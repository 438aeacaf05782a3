import type { PageTrial, Recipe, RecipeTrial, Reprocessing } from '@sluice/contracts';
import { useState } from 'preact/hooks';
import { api, query } from '../data/api.js';
import { Form } from '../parts/actions.js';
import { Badge, Card, Field, OutsideLink } from '../parts/basics.js';
import { Input } from '../parts/fields.js';
import { count, plural, words } from '../parts/format.js';
import { Table } from '../parts/table.js';
import { type Outlet, outletRoute } from './outlet-state.js';

const SELECTORS = {
  body: 'Body selector',
  title: 'Title selector',
  author: 'Author selector',
  date: 'Date selector',
};
const LISTS = {
  remove: 'Selectors to remove',
  include: 'Address patterns to take',
  exclude: 'Address patterns to leave',
  feeds: 'Extra feeds',
  startPages: 'Extra start pages',
  hosts: 'Other hosts',
};

function recipeOf(values: FormData): Recipe {
  const linesOf = (name: string) =>
    String(values.get(name))
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
  const fields = [
    ...Object.keys(SELECTORS).map((name) => [name, linesOf(name)[0]]),
    ...Object.keys(LISTS).map((name) => [name, linesOf(name)]),
  ];
  return Object.fromEntries(fields.filter(([, value]) => value?.length)) as Recipe;
}

function Trials({ pages }: { pages: PageTrial[] }) {
  return (
    <Table
      rows={pages}
      keyOf={({ linkId }) => linkId}
      empty={<p>No page of this outlet is stored yet.</p>}
      columns={[
        [
          'Would be',
          ({ verdict }) => <Badge tone={verdict === 'article' ? 'good' : 'bad'}>{words(verdict)}</Badge>,
        ],
        [
          'Read as',
          ({ linkId, url, title, authors, publishedOn, excerpt, reason, unmatched }) => (
            <>
              <OutsideLink url={url}>{title ?? url}</OutsideLink>{' '}
              <span class="muted">{[authors.join(', '), publishedOn].filter(Boolean).join(' · ')}</span>
              <div class="muted">
                {excerpt || reason}{' '}
                <a href={`#/links/${linkId}`} target="_blank">
                  Show the page
                </a>
              </div>
              {unmatched.length > 0 && <Badge tone="warn">No match for {unmatched.join(', ')}</Badge>}
            </>
          ),
          'wide',
        ],
        ['Words', (page) => count(page.words), 'number'],
      ]}
    />
  );
}

export function RecipeEditor({ slug, outlet: { host, recipe } }: { slug: string; outlet: Outlet }) {
  const [trials, setTrials] = useState<PageTrial[]>();
  const path = `${outletRoute(slug, host)}/recipe`;
  const preview = async (values: FormData) => {
    setTrials(undefined);
    const { pages } = await api<RecipeTrial>('POST', `${path}/try`, recipeOf(values));
    setTrials(pages);
    return `Tried on ${plural(pages.length, 'stored page')}. Nothing was saved.`;
  };
  const save = (values: FormData) =>
    api('PUT', path, recipeOf(values)).then(() => 'Saved. "Recover stories" applies it to the stored pages.');
  const recover = async (values: FormData) => {
    await save(values);
    const { articles, rejectedPages } = await api<Reprocessing>(
      'POST',
      `datasets/${slug}/reprocess${query({ source: host })}`,
    );
    return `Saved. Reading ${plural(articles, 'article')} and ${plural(rejectedPages, 'rejected page')} again, with no request.`;
  };
  return (
    <Card title="Recipe">
      <p class="muted">
        CSS selectors and address patterns for a site that Sluice misreads. A list takes one entry on each
        line.
      </p>
      <Form label="Preview" submit={preview} also={{ 'Save recipe': save, 'Recover stories': recover }}>
        {Object.entries(SELECTORS).map(([name, label]) => (
          <Input name={name} label={label} value={recipe?.[name as keyof typeof SELECTORS]} />
        ))}
        {Object.entries(LISTS).map(([name, label]) => (
          <Field label={label}>
            <textarea
              name={name}
              rows={2}
              defaultValue={recipe?.[name as keyof typeof LISTS]?.join('\n') ?? ''}
            />
          </Field>
        ))}
      </Form>
      {trials && <Trials pages={trials} />}
    </Card>
  );
}
