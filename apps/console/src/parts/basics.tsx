import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { lastVisit } from '../data/route.js';
import { duration } from './format.js';

export type Tone = 'good' | 'warn' | 'bad' | 'busy' | 'plain';

interface Children {
  children?: ComponentChildren;
}

export function PageHeader({
  title,
  parent,
  parentHref,
  note,
  children,
}: Children & { title: string; parent?: string; parentHref?: string; note?: ComponentChildren }) {
  useEffect(() => void (document.title = `${title} · Sluice`), [title]);
  return (
    <header class="page-header">
      <div>
        {parent && (
          <a class="back" href={parentHref ?? lastVisit(parent.toLowerCase()) ?? `#/${parent.toLowerCase()}`}>
            ← {parent}
          </a>
        )}
        <h1>{title}</h1>
        {note && <p class="muted">{note}</p>}
      </div>
      <div class="actions">{children}</div>
    </header>
  );
}

export function Card({
  title,
  actions,
  children,
}: Children & { title: string; actions?: ComponentChildren }) {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <div class="actions">{actions}</div>
      </header>
      {children}
    </section>
  );
}

export const Badge = ({ tone = 'plain', children }: Children & { tone?: Tone }) => (
  <span class={`badge ${tone}`}>{children}</span>
);

export const Notice = ({ tone, children }: Children & { tone: Tone }) => (
  <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
    {children}
  </div>
);

export function Stat({
  label,
  value,
  note,
  href,
}: {
  label: string;
  value: string;
  note?: string;
  href?: string;
}) {
  const Tag = href ? 'a' : 'div';
  return (
    <Tag class="stat" href={href}>
      <span class="muted">{label}</span>
      <strong>{value}</strong>
      {note && <small class="muted">{note}</small>}
    </Tag>
  );
}

export const Progress = ({ percent, label }: { percent: number; label: string }) => (
  <span class="progress">
    <progress max={100} value={percent} aria-label={label} />
    {percent}%
  </span>
);

export function Time({ at }: { at: string | null }) {
  if (!at) return <span class="muted">never</span>;
  const seconds = Math.round((Date.parse(at) - Date.now()) / 1000);
  const text =
    Math.abs(seconds) < 5
      ? 'just now'
      : seconds > 0
        ? `in ${duration(seconds)}`
        : `${duration(-seconds)} ago`;
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {text}
    </time>
  );
}

/** Addresses come from strangers, so only web addresses become links. */
export function OutsideLink({ url, children }: Children & { url: string }) {
  if (!/^https?:\/\//i.test(url)) return <span>{children}</span>;
  return (
    <a href={url} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

export const Field = ({ label, children }: Children & { label: string }) => (
  <label class="field">
    <span>{label}</span>
    {children}
  </label>
);
