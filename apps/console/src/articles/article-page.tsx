import { type ArticleDetail, type ArticleSummary, ENTITY_CATEGORIES, TOPIC_LABELS } from '@sluice/contracts';
import type { ComponentChildren } from 'preact';
import { api, type Json, query } from '../data/api.js';
import { useLive } from '../data/use-live.js';
import { Action, Form } from '../parts/actions.js';
import { Card, Field, Notice, OutsideLink, PageHeader } from '../parts/basics.js';
import { percent, words } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';
import { ArticleBadges, Byline } from './article-facts.js';
import { CopyList } from './copies.js';

type Article = Json<ArticleDetail>;

const MAX_COPIES_SHOWN = 10;

const hueOf = (category: (typeof ENTITY_CATEGORIES)[number]) => `hue-${ENTITY_CATEGORIES.indexOf(category)}`;

function MarkedText({ text, entities }: Article) {
  const parts: ComponentChildren[] = [];
  let position = 0;
  for (const { start, end, category } of entities.toSorted((a, b) => a.start - b.start)) {
    if (start < position) continue;
    parts.push(
      text.slice(position, start),
      <mark class={hueOf(category)} title={category}>
        {text.slice(start, end)}
      </mark>,
    );
    position = end;
  }
  return (
    <div class="prose">
      {parts}
      {text.slice(position)}
    </div>
  );
}

function Topic(article: Article) {
  const path = `articles/${article.id}/label`;
  return (
    <Card title="Topic">
      <p class="muted">
        {article.modelLabel
          ? `The model says ${article.modelLabel} (${percent(article.confidence)}), or else ${article.alternateLabel} (${percent(article.alternateConfidence)}).`
          : 'The model has not labelled it yet.'}
      </p>
      <Form
        label="Correct"
        submit={(values) => api('PUT', path, { label: values.get('label') }).then(() => 'Corrected.')}
      >
        <Field label="Label">
          <select name="label" key={article.primaryLabel}>
            {TOPIC_LABELS.map((label) => (
              <option selected={label === article.primaryLabel}>{label}</option>
            ))}
          </select>
        </Field>
      </Form>
      {article.correctedLabel && (
        <p>
          <Action run={() => api('DELETE', path).then(() => "The model's label stands.")}>
            Undo the correction
          </Action>
        </p>
      )}
    </Card>
  );
}

function Origin({ originality, originName, originalityEvidence, place, locality }: Article) {
  const where = place && [place.name, place.state].filter(Boolean).join(', ');
  return (
    <Card title="Origin and place">
      {originality && (
        <p>
          {words(originality)}
          {originName && `, from ${originName}`}. <span class="muted">{originalityEvidence}</span>
        </p>
      )}
      <p>
        {where ? `Main place: ${where}${locality ? ` (${locality})` : ''}.` : 'No place was found in it.'}
      </p>
    </Card>
  );
}

function Reprints({ id }: Article) {
  const copies = useLive<{ items: ArticleSummary[] }>(
    `articles${query({ story: id, limit: MAX_COPIES_SHOWN })}`,
    30_000,
  );
  const others = copies.data?.items.filter((copy) => copy.id !== id) ?? [];
  if (others.length === 0) return null;
  return (
    <Card
      title="The same story elsewhere"
      actions={<a href={`#/articles${query({ story: id })}`}>All of them</a>}
    >
      {others.map((copy) => (
        <p key={copy.id}>
          <a href={`#/articles/${copy.id}`}>
            <Byline {...copy} />
          </a>{' '}
          <span class="muted">{copy.originality}</span>
        </p>
      ))}
    </Card>
  );
}

function Names({ entities }: Article) {
  return (
    <Card title="Names">
      {entities.length === 0 && <Empty title="No names were found" />}
      {ENTITY_CATEGORIES.map((category) => {
        const names = [
          ...new Set(entities.filter((entity) => entity.category === category).map(({ text }) => text)),
        ];
        return (
          names.length > 0 && (
            <p>
              <mark class={hueOf(category)}>{words(category)}</mark>{' '}
              {names.map((name, index) => (
                <>
                  {index > 0 && ', '}
                  <a href={`#/articles${query({ entity: name })}`}>{name}</a>
                </>
              ))}
            </p>
          )
        );
      })}
    </Card>
  );
}

export function ArticlePage({ id }: { id: string }) {
  return (
    <Loaded from={useLive<ArticleDetail>(`articles/${id}`, 10_000)}>
      {(article) => (
        <>
          <PageHeader
            title={article.title ?? 'Untitled'}
            parent="Articles"
            note={
              <>
                <Byline {...article} /> <ArticleBadges {...article} />
              </>
            }
          />
          {article.setAside && (
            <Notice tone="bad">
              Set aside at {article.setAside.step}: {article.setAside.reason}
            </Notice>
          )}
          <div class="reading">
            <Card title="Text" actions={<OutsideLink url={article.url}>Original page</OutsideLink>}>
              <MarkedText {...article} />
            </Card>
            <div>
              <Topic {...article} />
              <Origin {...article} />
              <Reprints {...article} />
              <Card title="Copies of its page">
                <CopyList linkId={article.linkId} copies={article.copies} />
              </Card>
              <Names {...article} />
            </div>
          </div>
        </>
      )}
    </Loaded>
  );
}
