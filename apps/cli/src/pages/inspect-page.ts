import { extractArticle, type ExtractedArticle, PAGE_LIMITS } from '@sluice/news/extraction';
import { SluiceError, UsageError } from '@sluice/platform/errors';
import { decodeWebText, readTimeZone } from '@sluice/platform/text';
import type { JsonOption } from '../command-kit.js';
import { readInputFile } from '../inspect/inputs.js';
import { inspectEach } from '../inspect/inspect-each.js';

export interface InspectPageOptions extends JsonOption {
  url?: string;
  recipe?: string;
  timeZone?: string;
  encoding?: string;
}

async function readPage(file: string, encoding?: string): Promise<string> {
  const html = decodeWebText(await readInputFile(file, PAGE_LIMITS.bytes), encoding && `charset=${encoding}`);
  if (!html.trim()) throw new SluiceError('The file is empty.');
  const start = html.slice(0, 1000);
  const isBinary = start.startsWith('%PDF-') || (start.includes('\0') && !start.trimStart().startsWith('<'));
  if (isBinary) throw new SluiceError('The file is not HTML.');
  return html;
}

function describe(article: ExtractedArticle, file: string): string {
  const fields = {
    File: file,
    Verdict: `${article.verdict}: ${article.reason}`,
    Title: article.title,
    Authors: article.authors.join(', '),
    Published: article.publishedAt?.toISOString(),
    Day: article.publishedOn,
    Language: article.language,
    Canonical: article.canonicalUrl,
    ...(article.cutShort && { Doubt: article.cutShort }),
    ...(article.nextPageUrl && { 'Next page': article.nextPageUrl }),
    ...(article.unmatched?.length && { 'No match': article.unmatched.join(', ') }),
  };
  const lines = Object.entries(fields).map(([name, value]) => `${name.padEnd(10)} ${value || '-'}`);
  return `${lines.join('\n')}\n\n${article.text}\n`;
}

export async function inspectPages(files: string[], options: InspectPageOptions): Promise<void> {
  const recipe =
    options.recipe === undefined
      ? undefined
      : await (await import('../news/recipe-file.js')).readRecipeFile(options.recipe);
  const timeZone = options.timeZone && readTimeZone(options.timeZone);
  if (options.timeZone && !timeZone)
    throw new UsageError('--time-zone must be a zone such as America/Chicago.');
  return inspectEach(options, files, {
    identify: (file) => ({ file }),
    inspect: async (file) =>
      extractArticle(await readPage(file, options.encoding), options.url, { recipe, timeZone }),
    asText: describe,
  });
}
