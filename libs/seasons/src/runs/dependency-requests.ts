import {
  DOCUMENT_TYPES,
  type DocumentType,
  InvalidInputError,
  isRecord,
  type RunTier,
  TIERS,
} from '@sluice/contracts';

const FIELD = 'enableDependencyRequests';
const KEYS = ['default', ...TIERS, ...DOCUMENT_TYPES];

export type DependencyRequests = Record<string, boolean>;

export function parseDependencyRequests(given: unknown, fallback: boolean): DependencyRequests {
  const switches = isRecord(given) ? given : { default: given ?? fallback };
  const entries = Object.entries(switches).map(([key, value]) => {
    if (!KEYS.some((known) => known.toLowerCase() === key.toLowerCase())) {
      throw InvalidInputError.of(
        `${FIELD}.${key.slice(0, 100)}`,
        `is unknown; allowed keys: ${KEYS.join(', ')}`,
        KEYS,
      );
    }
    if (typeof value !== 'boolean') {
      throw InvalidInputError.of(FIELD, 'must be true, false, or an object whose values are true or false');
    }
    return [key.toLowerCase(), value] as const;
  });
  return { default: fallback, ...Object.fromEntries(entries) };
}

/** The most particular switch decides: the document's type, the type that it needs, its tier, the default. */
export function mayRequestDependency(
  switches: DependencyRequests,
  asker: { documentType: DocumentType; tier: RunTier },
  needed: DocumentType,
): boolean {
  const keys = [asker.documentType, needed, asker.tier, 'default'];
  return keys.map((key) => switches[key.toLowerCase()]).find((value) => value !== undefined) ?? true;
}
