import { SqlMigration } from '@sluice/platform/database';

/** An index by side takes a twentieth of the space of the whole key, and is all that queries use. */
export class PlayerStatisticsIndexMigration extends SqlMigration {
  readonly name = 'PlayerStatisticsIndex1800000061400';

  protected readonly script = `
    ALTER TABLE player_game_statistics DROP CONSTRAINT player_game_statistics_pkey;
    CREATE INDEX player_game_statistics_side ON player_game_statistics (sport, contest_id, team_id);
    -- Without a primary key, a table that is published for logical replication refuses deletes.
    ALTER TABLE player_game_statistics REPLICA IDENTITY FULL;`;
}
