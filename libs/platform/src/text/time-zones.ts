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

const clockFormats = new Map<string, Intl.DateTimeFormat>();

/** The moment at which a zone's clocks show the time that `clock` has in UTC. */
export function momentInZone(clock: Date, timeZone: string): Date {
  if (!clockFormats.has(timeZone))
    clockFormats.set(
      timeZone,
      new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' }),
    );
  const offsetAt = (ms: number) => {
    const shown = Date.parse(`${clockFormats.get(timeZone)!.format(ms).replace(' ', 'T')}Z`);
    return shown - Math.floor(ms / 1000) * 1000 || 0;
  };
  // The offset may change between the first guess and the moment itself.
  return new Date(+clock - offsetAt(+clock - offsetAt(+clock)));
}
