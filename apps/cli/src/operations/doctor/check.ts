export interface Check {
  name: string;
  status: 'ok' | 'warning' | 'failed' | 'skipped';
  detail: string;
  fix?: string;
}

export const passed = (name: string, detail: string): Check => ({ name, status: 'ok', detail });
export const skipped = (name: string, detail: string): Check => ({ name, status: 'skipped', detail });
export const warning = (name: string, detail: string, fix: string): Check => ({
  name,
  status: 'warning',
  detail,
  fix,
});
export const failed = (name: string, detail: string, fix: string): Check => ({
  name,
  status: 'failed',
  detail,
  fix,
});

/** Where a URL leads, without its credentials. */
export function placeOf(url: string): string {
  const address = URL.parse(url);
  return address ? `${address.host}${address.pathname}` : 'an address that is no valid URL';
}

/** The first fix whose pattern matches the text of a failure. */
export function fixFor(failure: string, fixes: [RegExp, string][], otherwise: string): string {
  return fixes.find(([pattern]) => pattern.test(failure))?.[1] ?? otherwise;
}
