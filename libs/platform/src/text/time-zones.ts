/** The standard spelling of a zone such as `america/chicago`, or undefined if there is no such zone. */
export function readTimeZone(text: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: text.trim() }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

const dayFormats = new Map<string, Intl.DateTimeFormat>();

/** The day, as YYYY-MM-DD, that a moment falls on in a time zone such as `America/Chicago`. */
export function dayInZone(at: Date, timeZone: string): string {
  if (!dayFormats.has(timeZone)) dayFormats.set(timeZone, new Intl.DateTimeFormat('sv-SE', { timeZone }));
  return dayFormats.get(timeZone)!.format(at);
}
