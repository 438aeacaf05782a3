const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const YEAR = '(?<![a-z\\d])(19[89]\\d|20\\d\\d)';
const DAY_FORMS = [
  new RegExp(`${YEAR}[/_-](\\d\\d?|${MONTHS.join('|')})[/_-](\\d\\d?)(?=[/.&_]|$)`, 'i'),
  new RegExp(`${YEAR}-(\\d\\d)-(\\d\\d)(?!\\d)`),
  new RegExp(`${YEAR}(\\d\\d)(\\d\\d)(?=/|\\.xml)`),
  /\/(20\d\d)(\d\d)(\d\d)[-_](?=[a-z])/i,
  /(?:year|yyyy)=(\d{4})&(?:month|mm)=(\d\d?)(?:&(?:day|dd)=(\d\d?))?/i,
  new RegExp(`${YEAR}[/_-](\\d\\d)(?=[/.&]|$)`),
];

/** A day or a month. `end` is the first moment after it. */
export interface DateSpan {
  start: Date;
  end: Date;
}

/** The day or month that a URL names, as in `/2024/05/01/…` or `sitemap-2024-05.xml`. */
export function dateInUrl(url: string): DateSpan | undefined {
  const path = url.slice(url.indexOf('/', url.indexOf('//') + 2));
  for (const form of DAY_FORMS) {
    const [, year, monthText, dayText] = form.exec(path) ?? [];
    if (!year || !monthText) continue;
    const month = /^\d/.test(monthText) ? Number(monthText) - 1 : MONTHS.indexOf(monthText.toLowerCase());
    const day = Number(dayText ?? 1);
    const start = new Date(Date.UTC(Number(year), month, day));
    if (start.getUTCMonth() !== month) continue;
    const end = dayText ? Date.UTC(Number(year), month, day + 1) : Date.UTC(Number(year), month + 1, 1);
    return { start, end: new Date(end) };
  }
  return undefined;
}

const ARCHIVE_PATH = /\/((?:19|20)\d\d)(?:[/_-](\d\d?)(?:[/_-](\d\d?))?)?(?:\/|(?:\/index)?\.html?)?$/;
const ARCHIVE_QUERY =
  /[?&](?:m|month|date|year|archive)=((?:19|20)\d\d)(?:(?:-|&month=)?(\d\d?)(?:-?(\d\d))?)?(?:&|$)/;

/** The year, month or day whose stories an archive page lists, as at `/2024/05/` or `?m=202405`. */
export function archiveSpan(address: string): DateSpan | undefined {
  const { pathname, search } = new URL(address);
  const [, year, month, day] = (ARCHIVE_PATH.exec(pathname) ?? ARCHIVE_QUERY.exec(search) ?? []).map(Number);
  if (!year || month! > 12) return undefined;
  const at = (step: number) =>
    new Date(
      day
        ? Date.UTC(year, month! - 1, day + step)
        : month
          ? Date.UTC(year, month - 1 + step)
          : Date.UTC(year + step, 0),
    );
  return { start: at(0), end: at(1) };
}
