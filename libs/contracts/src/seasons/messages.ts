import {
  IsBoolean,
  IsIn,
  IsInt,
  IsISO8601,
  IsOptional,
  IsString,
  Matches,
  Max,
  MaxLength,
  Min,
} from 'class-validator';
import { Doc } from '../validation/json-schema.js';
import {
  DOCUMENT_TYPES,
  type DocumentType,
  type Provider,
  PROVIDERS,
  RUN_TIERS,
  type RunTier,
  type Sport,
  SPORTS,
} from './enums.js';

/** A larger document is not in its message: read it from `GET /api/documents/{id}`. */
export const MAX_INLINE_DOCUMENT_BYTES = 200_000;

const SHA_256 = /^[0-9a-f]{64}$/;

export class SeasonMessage {
  @IsIn(PROVIDERS)
  provider!: Provider;

  @IsIn(SPORTS)
  sport!: Sport;

  @Doc('Null when a document is asked for outside any season.')
  @IsOptional()
  @IsInt()
  @Min(0)
  @Max(9999)
  seasonYear!: number | null;
}

export class DocumentMessage extends SeasonMessage {
  @Doc('The hash of the address that was asked for.')
  @IsString()
  @MaxLength(200)
  id!: string;

  @Doc('The id of the document or collection that linked to this one.')
  @IsOptional()
  @IsString()
  @MaxLength(200)
  parentId!: string | null;

  @Doc('The address that was asked for.')
  @IsString()
  @MaxLength(2000)
  uri!: string;

  @IsIn(DOCUMENT_TYPES)
  documentType!: DocumentType;

  @Doc('The tier that the document counts toward.')
  @IsOptional()
  @IsIn(RUN_TIERS)
  tier?: RunTier;

  @Doc('True for an item of the tier itself, false for a document of its cascade.')
  @IsOptional()
  @IsBoolean()
  isTierItem?: boolean;
}

export class DocumentRequested extends DocumentMessage {
  @Doc('Ask ESPN even if the store holds a final copy or a remembered 404.')
  @IsOptional()
  @IsBoolean()
  refresh?: boolean;
}

export class DocumentCreated extends DocumentMessage {
  @Doc("The hash of the document's own address. It differs from `id` when the address asked for is an alias.")
  @Matches(SHA_256)
  sourceUrlHash!: string;

  @Doc('The document as JSON text, or null when it is over 200 KB.')
  @IsOptional()
  @IsString()
  documentJson!: string | null;

  @Doc('True when `sluice replay` announces the document again.')
  @IsOptional()
  @IsBoolean()
  isReplay?: boolean;
}

export class DocumentFailed extends DocumentMessage {
  @IsString()
  reason!: string;

  @Doc('True when the API refuses this client altogether.')
  @IsOptional()
  @IsBoolean()
  isRefusal?: boolean;
}

export class TierMessage extends SeasonMessage {
  @IsIn(RUN_TIERS)
  tier!: RunTier;
}

export class TierSourced extends TierMessage {
  @Doc('How many documents the tier listed.')
  @IsInt()
  @Min(0)
  @Max(2 ** 31 - 1)
  itemCount!: number;

  @Doc('Counts from 1, and rises each time the tier is sourced again.')
  @IsInt()
  @Min(1)
  @Max(2 ** 31 - 1)
  pass!: number;

  @Doc("Why the tier's own listing could not be read in full, if it could not.")
  @IsOptional()
  @IsString()
  failure!: string | null;
}

export class TierCompleted extends TierMessage {
  @IsInt()
  documentsProcessed!: number;

  @IsInt()
  documentsFailed!: number;

  @Doc('True when something failed here. A document that ESPN lacks is no gap.')
  @IsBoolean()
  hasGaps!: boolean;
}

export class SeasonCompleted extends SeasonMessage {
  @IsInt()
  documentsProcessed!: number;

  @IsInt()
  documentsFailed!: number;

  @IsBoolean()
  hasGaps!: boolean;

  @Doc('True when verification found nothing that failed here.')
  @IsBoolean()
  verified!: boolean;
}

export class SeasonStalled extends SeasonMessage {
  @IsISO8601()
  lastProgressUtc!: string;

  @IsString()
  reason!: string;
}
