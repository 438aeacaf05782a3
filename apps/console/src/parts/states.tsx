import type { ComponentChildren } from 'preact';
import type { Json } from '../data/api.js';
import { type Live, refreshAll } from '../data/use-live.js';
import { Notice } from './basics.js';

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

/** Shows live data, a skeleton until it comes, and any error above the last data that came. */
export function Loaded<T>({
  from,
  children,
}: {
  from: Live<T>;
  children: (data: Json<T>) => ComponentChildren;
}) {
  const { data, error, readAt } = from;
  return (
    <>
      {error && (
        <Notice tone="bad">
          <span>
            {error}
            {data !== undefined &&
              ` What is shown is from ${new Date(readAt!).toLocaleTimeString()}, and may be out of date.`}
          </span>
          <button onClick={refreshAll}>Try again</button>
        </Notice>
      )}
      {data !== undefined && children(data)}
      {data === undefined && !error && (
        <div class="skeleton" role="status" aria-label="Loading">
          <i />
          <i />
          <i />
        </div>
      )}
    </>
  );
}
