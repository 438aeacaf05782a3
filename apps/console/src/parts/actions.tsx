import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { createStore } from '../data/store.js';
import { refreshAll } from '../data/use-live.js';
import { Notice } from './basics.js';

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
  confirm?: string;
  isPrimary?: boolean;
}

export function Action({ run, children, confirm, isPrimary }: ActionProps) {
  const action = useAction();
  const dialog = useRef<HTMLDialogElement>(null);
  const start = () => void action.run(run);
  return (
    <>
      <button
        type="button"
        class={isPrimary ? 'primary' : undefined}
        aria-busy={action.isBusy}
        onClick={() => (confirm ? dialog.current!.showModal() : start())}
      >
        {children}
      </button>
      {confirm && (
        <dialog ref={dialog} aria-label={children}>
          <p>{confirm}</p>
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

/** A form whose refusal is shown beside its fields. */
export function Form({
  submit,
  label,
  children,
}: {
  submit: (values: FormData) => Promise<string>;
  label: string;
  children: ComponentChildren;
}) {
  const [error, setError] = useState<string>();
  const action = useAction(setError);
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    const values = new FormData(event.currentTarget as HTMLFormElement);
    setError(undefined);
    void action.run(() => submit(values));
  };
  return (
    <form class="form" onSubmit={onSubmit}>
      {children}
      <button class="primary" aria-busy={action.isBusy}>
        {label}
      </button>
      {error && <Notice tone="bad">{error}</Notice>}
    </form>
  );
}
