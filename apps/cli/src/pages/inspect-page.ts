import { extractArticle, type ExtractedArticle, PAGE_LIMITS } from '@sluice/news/extraction';
import { SluiceError } from '@sluice/platform/errors';
import { decodeWebText } from '@sluice/platform/text';
import type { JsonOption } from '../command-kit.js';
import { readInputFile } from '../inspect/inputs.js';
import { inspectEach } from '../inspect/inspect-each.js';

export interface InspectPageOptions extends JsonOption {
  url?: string;
}

async function readPage(file: string): Promise<string> {
  const html = decodeWebText(await readInputFile(file, PAGE_LIMITS.bytes));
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
  };
  const lines = Object.entries(fields).map(([name, value]) => `${name.padEnd(10)} ${value || '-'}`);
  return `${lines.join('\n')}\n\n${article.text}\n`;
}

export function inspectPages(files: string[], options: InspectPageOptions): Promise<void> {
  return inspectEach(options, files, {
    identify: (file) => ({ file }),
    inspect: async (file) => extractArticle(await readPage(file), options.url),
    asText: describe,
  });
}
