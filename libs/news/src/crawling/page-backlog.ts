const MAX_PAGES_IN_HAND = 100;

/** Counts pages that are fetched and not yet stored, so that requests wait when parsing or the database lags. */
export class PageBacklog {
  private pages = 0;
  private readonly waiting: (() => void)[] = [];

  async whileHeld<T>(handlePage: () => Promise<T>): Promise<T> {
    this.pages++;
    try {
      return await handlePage();
    } finally {
      if (--this.pages < MAX_PAGES_IN_HAND) for (const resume of this.waiting.splice(0)) resume();
    }
  }

  async room(): Promise<void> {
    if (this.pages >= MAX_PAGES_IN_HAND) await new Promise<void>((resume) => this.waiting.push(resume));
  }
}
