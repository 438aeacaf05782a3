import type { Sport } from '@sluice/contracts';
import { Column, PrimaryColumn } from 'typeorm';

/** What every season table has. */
export abstract class SeasonRow {
  @PrimaryColumn('text') sport!: Sport;
  /** The hash of the document that the row came from. */
  @Column('text', { nullable: true }) documentId!: string | null;
  /** Set on a row from a game's summary, to that game's start. A row of the core API replaces it, and so does a later game's. */
  @Column('timestamptz', { nullable: true }) summaryTime!: Date | null;
}

/** A row that a foreign key may need before, or without, its document. */
export abstract class ReferencedRow extends SeasonRow {
  @Column('boolean') isPlaceholder!: boolean;
}

/** Some columns of a row, as a parser gives them: times are ISO text, and so are numbers too large to be exact. */
export type Row<Entity> = {
  [Key in keyof Entity]?: (NonNullable<Entity[Key]> extends Date ? string : Entity[Key]) | null;
};
