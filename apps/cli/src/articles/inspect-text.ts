import { type ArticleText, EntityModel, MAX_TEXT_CHARACTERS, TopicModel } from '@sluice/news/analysis';
import { SluiceError } from '@sluice/platform/errors';
import type { JsonOption } from '../command-kit.js';
import { stdinLines } from '../inspect/inputs.js';
import { inspectEach } from '../inspect/inspect-each.js';

const EXPECTED = 'Each line must be a JSON object such as {"title": "…", "text": "…"}';

function parseArticle(line: string): ArticleText {
  let row: Record<string, unknown> | null;
  try {
    row = JSON.parse(line) as typeof row;
  } catch (cause) {
    throw new SluiceError(EXPECTED, { cause });
  }
  if (row?.title == null && row?.text == null) throw new SluiceError(`${EXPECTED}.`);
  const [title, text] = [row.title ?? '', row.text ?? ''];
  if (typeof title !== 'string' || typeof text !== 'string')
    throw new SluiceError('title and text must be strings.');
  if (text.length > MAX_TEXT_CHARACTERS) {
    throw new SluiceError(`The text is longer than the limit of ${MAX_TEXT_CHARACTERS} characters.`);
  }
  return { title, text };
}

export async function inspectText(options: JsonOption): Promise<void> {
  const topics = TopicModel.bundled();
  const names = EntityModel.bundled();
  await inspectEach(options, stdinLines(), {
    identify: () => ({}),
    inspect(line) {
      const article = parseArticle(line);
      return {
        ...topics.classify(article),
        modelVersion: topics.version,
        entities: names.recognize(article.text),
      };
    },
    asText: ({ primaryLabel, confidence, alternateLabel, alternateConfidence, entities }) =>
      [
        `${primaryLabel} (${confidence.toFixed(2)}), or ${alternateLabel} (${alternateConfidence.toFixed(2)})`,
        ...entities.map(
          ({ category, text, start, end }) => `  ${category.padEnd(12)}${text} (${start}-${end})`,
        ),
      ].join('\n'),
  });
}
