import type { AuthorKind } from '@sluice/contracts';
import { nameKey } from '../entities/name-list.js';
import { isPublicationName, type PublishedArticle } from './credits.js';
import { isNameOf } from './outlet-names.js';
import { wireServices } from './wire-services.js';

export interface Author {
  name: string;
  /** The same for every spelling of the name. */
  key: string;
  kind: AuthorKind;
}

const NO_PERSON =
  /\b(?:staff|editors?|editorial|newsroom|desk|team|reports?|reporter|submitted|contribut\w+|release|admin\w*|webmaster|department|office|sponsored|content|digital|media)\b|\d|\.(?:com|org)\b/i;

function kindOfAuthor(name: string, article: PublishedArticle): AuthorKind {
  const isOwn = isNameOf(name, { ...article, source: article.source ?? '' });
  if (!isOwn && wireServices(article.wireNames).some(({ byline }) => byline.exec(name)?.index === 0))
    return 'agency';
  if (!isOwn && /\bNews Service\b/i.test(name)) return 'agency';
  if (isOwn || NO_PERSON.test(name) || !name.includes(' ')) return 'staff';
  return isPublicationName(name, false) ? 'agency' : 'person';
}

export function authorsOf(article: PublishedArticle): Author[] {
  const authors = article.authors.map((name) => ({
    name,
    key: nameKey(name),
    kind: kindOfAuthor(name, article),
  }));
  return [...new Map(authors.filter(({ key }) => key).map((author) => [author.key, author])).values()];
}
