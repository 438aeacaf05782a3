import { rememberApiKey } from '../data/api.js';
import { Card, Field, Notice } from '../parts/basics.js';

export function KeyPrompt({ wasRefused }: { wasRefused: boolean }) {
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    rememberApiKey(String(new FormData(event.currentTarget as HTMLFormElement).get('key')).trim());
  };
  return (
    <main class="key-prompt">
      <span class="brand">Sluice</span>
      <Card title="This Sluice needs its API key">
        <p class="muted">It is the value of SLUICE_API_KEY. This tab remembers it until you close it.</p>
        <form class="form" onSubmit={onSubmit}>
          <Field label="API key">
            <input
              name="key"
              type="password"
              required
              pattern=" *[!-~]+ *"
              autoComplete="off"
              ref={(input) => input?.focus()}
            />
          </Field>
          <button class="primary">Open</button>
          {wasRefused && <Notice tone="bad">That key was refused.</Notice>}
        </form>
      </Card>
    </main>
  );
}
