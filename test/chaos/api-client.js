import { until } from '../support/until.js';

/** Calls Sluice's API as a patient user does: again and again while it is down, or says that its database is. */
export class ApiClient {
  /** Answers that no fault excuses, such as a 500. */
  surprises = [];
  #fleet;

  constructor(fleet) {
    this.#fleet = fleet;
  }

  /** Gives the answer's body, or nothing if its status is the `tolerated` refusal. `onSend` is told of each try. */
  async call(method, route, body, { tolerated, onSend } = {}) {
    const isList = typeof body === 'string';
    const attempt = async () => {
      const { apiUrl } = this.#fleet;
      if (!apiUrl) return undefined;
      onSend?.();
      const answer = await fetch(`${apiUrl}/api/${route}`, {
        method,
        headers: { 'content-type': isList ? 'text/csv' : 'application/json' },
        body: isList ? body : JSON.stringify(body),
      })
        .then(async (response) => ({ status: response.status, text: await response.text() }))
        .catch(() => undefined);
      if (answer?.status === 500) this.surprises.push(`${method} ${route} answered 500`);
      return answer?.status < 500 && answer;
    };
    const { status, text } = await until(attempt, { what: route, everyMs: 500, timeoutMs: 300_000 });
    if (status === tolerated) return undefined;
    if (status >= 400) throw new Error(`${method} ${route} answered ${status}: ${text}`);
    return JSON.parse(text);
  }
}
