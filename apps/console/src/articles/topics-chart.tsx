import { TOPIC_LABELS } from '@sluice/contracts';
import type { TopicCount } from '@sluice/news/corpus';
import { useState } from 'preact/hooks';
import { query } from '../data/api.js';
import { useLive } from '../data/use-live.js';
import { Card } from '../parts/basics.js';
import { count } from '../parts/format.js';
import { Empty, Loaded } from '../parts/states.js';

const MAX_OUTLETS = 8;
const MAX_PERIODS = 30;

const total = (counts: TopicCount[]) => counts.reduce((sum, { articles }) => sum + articles, 0);

function groupBy(counts: TopicCount[], field: 'source' | 'period'): Map<string, TopicCount[]> {
  const groups = new Map<string, TopicCount[]>();
  for (const item of counts)
    (groups.get(item[field]) ?? groups.set(item[field], []).get(item[field])!).push(item);
  return groups;
}

function Chart({ counts }: { counts: TopicCount[] }) {
  const periods = [...groupBy(counts, 'period').keys()].sort();
  const outlets = [...groupBy(counts, 'source')]
    .sort(([, a], [, b]) => total(b) - total(a))
    .map(([source, own]) => ({ source, articles: total(own), byPeriod: groupBy(own, 'period') }));
  const tallest = Math.max(...outlets.flatMap(({ byPeriod }) => [...byPeriod.values()].map(total)));
  const segment = ({ period, label, articles }: TopicCount) => (
    <i
      class={`hue-${TOPIC_LABELS.indexOf(label)}`}
      style={{ height: `${(100 * articles) / tallest}%` }}
      title={`${period.slice(0, 10)}, ${label}: ${articles}`}
    />
  );
  return (
    <>
      <ol class="topics">
        {outlets.map(({ source, articles, byPeriod }) => (
          <li key={source}>
            <span>
              {source} <span class="muted">({count(articles)})</span>
            </span>
            <span class="stacks" role="img" aria-label={`${articles} articles from ${source}, by topic`}>
              {periods.map((period) => (
                <span>{byPeriod.get(period)?.map(segment)}</span>
              ))}
            </span>
          </li>
        ))}
        <li>
          <span />
          <span class="axis x">
            <span>{periods[0]?.slice(0, 10)}</span>
            <span>{periods.at(-1)?.slice(0, 10)}</span>
          </span>
        </li>
      </ol>
      <p class="legend muted">
        {TOPIC_LABELS.map((label, index) => (
          <span>
            <i class={`swatch hue-${index}`} /> {label}
          </span>
        ))}
      </p>
    </>
  );
}

export function TopicsChart({ filters }: { filters: Record<string, string | undefined> }) {
  const [interval, setInterval] = useState('day');
  const topics = useLive<{ items: TopicCount[] }>(
    `articles/topics${query({ ...filters, interval, periods: MAX_PERIODS, outlets: MAX_OUTLETS })}`,
    15_000,
  );
  const chooser = (
    <select aria-label="Interval" onChange={(event) => setInterval(event.currentTarget.value)}>
      {['day', 'week', 'month'].map((name) => (
        <option value={name}>By {name}</option>
      ))}
    </select>
  );
  return (
    <Card title="Topics by outlet" actions={chooser}>
      <Loaded from={topics}>
        {({ items }) =>
          items.length > 0 ? <Chart counts={items} /> : <Empty title="No labelled articles to chart" />
        }
      </Loaded>
    </Card>
  );
}
