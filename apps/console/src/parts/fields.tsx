import type { ComponentChildren } from 'preact';
import { type Params, valuesOf } from '../data/route.js';
import { Field } from './basics.js';

interface FieldProps {
  name: string;
  label: string;
  value?: string | number | null;
}

export function Input({
  name,
  label,
  value,
  type = 'text',
  ...rest
}: FieldProps & { type?: 'text' | 'search' | 'date' | 'number'; required?: boolean; placeholder?: string }) {
  return (
    <Field label={label}>
      <input
        name={name}
        type={type as 'text'}
        step={type === 'number' ? 'any' : undefined}
        defaultValue={String(value ?? '')}
        {...rest}
      />
    </Field>
  );
}

/** `choices` are values, or values with their labels: a Map keeps the order of values that are numbers. `any` is the label of an empty first choice. */
export function Select({
  name,
  label,
  value,
  choices,
  any,
}: FieldProps & { choices: readonly string[] | Record<string, string> | Map<string, string>; any?: string }) {
  const options = Array.isArray(choices)
    ? choices.map((choice: string) => [choice, choice])
    : [...(choices instanceof Map ? choices : Object.entries(choices))];
  return (
    <Field label={label}>
      <select name={name}>
        {any && <option value="">{any}</option>}
        {options.map(([choice, text]) => (
          <option key={choice} value={choice} selected={choice === value}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function FilterForm({
  label,
  onFilter,
  children,
}: {
  label: string;
  onFilter: (values: Params) => void;
  children: ComponentChildren;
}) {
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    onFilter(valuesOf(event.currentTarget as HTMLFormElement));
  };
  return (
    <form class="form" role="search" onSubmit={onSubmit}>
      {children}
      <button class="primary">{label}</button>
    </form>
  );
}

/** The fields that were edited, with null for one that was emptied. */
export function changesIn(values: FormData, edited: ReadonlySet<string>): Record<string, string | null> {
  return Object.fromEntries([...edited].map((name) => [name, String(values.get(name) ?? '').trim() || null]));
}
