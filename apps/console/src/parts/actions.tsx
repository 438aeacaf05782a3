import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { createStore } from '../data/store.js';
import { refreshAll } from '../data/use-live.js';
import { Notice } from './basics.js';
import { words } from './format.js';

const TOAST_MS = 5000;
const toast = createStore<{ text: string; isError: boolean } | null>(null);

function say(text: string, isError = false): void {
  const shown = { text, isError };
  toast.set(shown);
  setTimeout(() => toast.get() === shown && toast.set(null), isError ? 2 * TOAST_MS : TOAST_MS);
}

export function Toast() {
  const shown = toast.use();
  return (
    <div class="toast-place" aria-live="polite">
      {shown && <div class={`toast ${shown.isError ? 'bad' : ''}`}>{shown.text}</div>}
    </div>
  );
}

/** Runs work that resolves to what to tell the operator, and then refreshes the page's data. */
function useAction(onError = (message: string) => say(message, true)) {
  const [isBusy, setBusy] = useState(false);
  const run = async (work: () => Promise<string>) => {
    if (isBusy) return;
    setBusy(true);
    await work().then(say, (error: Error) => onError(error.message));
    setBusy(false);
    refreshAll();
  };
  return { isBusy, run };
}

interface ActionProps {
  run: () => Promise<string>;
  children: string;
  /** The question to ask first, for what cannot be undone. */
  confirm?: string | (() => Promise<string>);
  isPrimary?: boolean;
}

export function Action({ run, children, confirm, isPrimary }: ActionProps) {
  const action = useAction();
  const dialog = useRef<HTMLDialogElement>(null);
  const [question, setQuestion] = useState('');
  const ask = async () => {
    setQuestion(typeof confirm === 'function' ? await confirm() : confirm!);
    dialog.current!.showModal();
  };
  const start = () => void action.run(run);
  return (
    <>
      <button
        type="button"
        class={isPrimary ? 'primary' : undefined}
        aria-busy={action.isBusy}
        onClick={() => (confirm ? void ask().catch((error: Error) => say(error.message, true)) : start())}
      >
        {children}
      </button>
      {confirm && (
        <dialog ref={dialog} aria-label={children}>
          <p>{question}</p>
          <form method="dialog" class="actions">
            <button>Keep it</button>
            <button class="danger" onClick={start}>
              {children}
            </button>
          </form>
        </dialog>
      )}
    </>
  );
}

/** The API names a field by its key, and a person knows it by its label. */
function inFormsWords(message: string, form: HTMLFormElement): string {
  return message.replace(/^\w+|\b[a-z]+(?:[A-Z][a-z]+)+\b/g, (name) => {
    const control = form.elements.namedItem(name) as HTMLInputElement | null;
    const label = control?.labels?.[0]?.querySelector('span')?.textContent;
    return label ? `“${label}”` : /^[a-z]+[A-Z]/.test(name) ? words(name).toLowerCase() : name;
  });
}

/** Gets the form's values, and the names of those edited since it was last sent. */
type Submit = (values: FormData, edited: ReadonlySet<string>) => Promise<string>;

interface FormProps {
  label: string;
  submit: Submit;
  /** Further buttons, by their labels. */
  also?: Record<string, Submit>;
  onEdit?: (values: FormData) => void;
  children: ComponentChildren;
}

/** A form whose refusal is shown beside its fields. */
export function Form({ label, submit, also = {}, onEdit, children }: FormProps) {
  const [error, setError] = useState<string>();
  const form = useRef<HTMLFormElement>(null);
  const edited = useRef(new Set<string>());
  const action = useAction((message) => setError(inFormsWords(message, form.current!)));
  const onInput = ({ target }: Event) => {
    edited.current.add((target as HTMLInputElement).name);
    onEdit?.(new FormData(form.current!));
  };
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    const send = also[event.submitter?.textContent ?? ''] ?? submit;
    setError(undefined);
    void action.run(async () => {
      const done = await send(new FormData(form.current!), edited.current);
      edited.current.clear();
      return done;
    });
  };
  return (
    <form class="form" ref={form} onSubmit={onSubmit} onInput={onInput}>
      {children}
      <button class="primary" aria-busy={action.isBusy}>
        {label}
      </button>
      {Object.keys(also).map((other) => (
        <button>{other}</button>
      ))}
      {error && <Notice tone="bad">{error}</Notice>}
    </form>
  );
}
