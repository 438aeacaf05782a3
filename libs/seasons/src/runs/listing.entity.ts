import type { RunTier } from '@sluice/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A document that a tier has listed and requested. */
@Entity('tier_items')
export class TierItem {
  @PrimaryColumn('uuid') runId!: string;
  @PrimaryColumn('text') tier!: RunTier;
  @PrimaryColumn('text') hash!: string;
}

@Entity('listing_failures')
export class ListingFailure {
  @PrimaryColumn('uuid') runId!: string;
  @PrimaryColumn('text') tier!: RunTier;
  @PrimaryColumn('text') uri!: string;
  @Column('text') reason!: string;
}
