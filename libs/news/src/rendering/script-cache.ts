import type { HttpResponse } from '@sluice/platform/http';

const MAX_BYTES = 20 * 2 ** 20;
const MAX_AGE_MS = 3_600_000;

/** An outlet's pages share their scripts, so each is fetched once an hour. The oldest give way. */
export class ScriptCache {
  private readonly scripts = new Map<string, { response: HttpResponse; fetchedAt: number }>();
  private bytes = 0;

  get(url: string): HttpResponse | undefined {
    const kept = this.scripts.get(url);
    return kept && Date.now() - kept.fetchedAt < MAX_AGE_MS ? kept.response : undefined;
  }

  keep(url: string, response: HttpResponse): void {
    if (response.status !== 200 || /no-store|no-cache|private/i.test(response.headers['cache-control'] ?? ''))
      return;
    this.forget(url);
    this.scripts.set(url, { response, fetchedAt: Date.now() });
    this.bytes += sizeOf(url, response);
    for (const oldest of this.scripts.keys()) {
      if (this.bytes <= MAX_BYTES) break;
      this.forget(oldest);
    }
  }

  private forget(url: string): void {
    const kept = this.scripts.get(url);
    if (kept) this.bytes -= sizeOf(url, kept.response);
    this.scripts.delete(url);
  }
}

/** With an allowance for its headers. */
const sizeOf = (url: string, { body }: HttpResponse) => url.length + body.length + 2000;
