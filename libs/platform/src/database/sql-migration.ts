import type { ClientBase, QueryConfig } from 'pg';
import type { MigrationInterface, QueryRunner } from 'typeorm';
import { LONG_QUERY_TIMEOUT_MS } from './sql.js';

/** A migration that is one SQL script. Migrations only go forward: to go back, restore a backup. */
export abstract class SqlMigration implements MigrationInterface {
  /** Ends in a 13-digit timestamp, which sets the order. */
  abstract readonly name: string;
  protected abstract readonly script: string;

  /** Whether it makes a view of this name. */
  makesView(name: string): boolean {
    return [...this.script.matchAll(/\bVIEW (\w+)/g)].some(([, made]) => made === name);
  }

  async up(runner: QueryRunner): Promise<void> {
    // A migration may rewrite a large table, so the connection's usual time limit must not end it.
    const client = (await runner.connect()) as ClientBase;
    await client.query({ text: this.script, query_timeout: LONG_QUERY_TIMEOUT_MS } as QueryConfig);
  }

  down(): Promise<void> {
    return Promise.reject(new Error(`${this.name} cannot be undone. Restore a backup instead.`));
  }
}

/** SQL that gives a large column the faster compression, on servers that were built with it. */
export function preferLz4(table: string, column: string): string {
  return `DO $$ BEGIN
      ALTER TABLE ${table} ALTER COLUMN ${column} SET COMPRESSION lz4;
    EXCEPTION WHEN feature_not_supported THEN NULL; END $$;`;
}

/** SQL that makes ANALYZE read a tenth of its usual sample, for a large table that Sluice reads only by its key. */
export function sampleLightly(table: string): string {
  return `DO $$ BEGIN
      EXECUTE (SELECT 'ALTER TABLE ${table} ' || string_agg(format('ALTER %I SET STATISTICS 10', attname), ', ')
               FROM pg_attribute WHERE attrelid = '${table}'::regclass AND attnum > 0);
    END $$;`;
}
