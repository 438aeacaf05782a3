// The statements that would make a database's objects again, read from its catalog.
import { describeError, SluiceError } from '@sluice/platform/errors';
import { isDatabaseOutage } from './database-errors.js';
import type { Sql } from './sql.js';

export interface Definition {
  kind: string;
  /** With its schema, unless that is Sluice's own. */
  name: string;
  create: string;
  /** The table or view that it is part of. */
  relation: string | null;
}

/** Whether the object with this id is one of its own, and not part of an extension or of another object. */
export const standsAlone = (catalog: string, oid: string) =>
  `NOT EXISTS (SELECT FROM pg_depend WHERE classid = '${catalog}'::regclass AND objid = ${oid} AND objsubid = 0 AND deptype IN ('e', 'i'))`;

/** `schemas` and `relations`: those that are not PostgreSQL's own. */
export const CONTENTS = `
  schemas AS (SELECT oid, nspname FROM pg_namespace
              WHERE nspname !~ '^pg_' AND nspname <> 'information_schema' AND ${standsAlone('pg_namespace', 'pg_namespace.oid')}),
  relations AS (SELECT pg_class.*, pg_class.oid::regclass::text AS name, nspname
                FROM pg_class JOIN schemas ON schemas.oid = relnamespace WHERE ${standsAlone('pg_class', 'pg_class.oid')})`;

const SEQUENCE_OPTIONS = `format('INCREMENT %s MINVALUE %s MAXVALUE %s START %s %s',
  seqincrement, seqmin, seqmax, seqstart, CASE WHEN seqcycle THEN 'CYCLE' END)`;

const COLUMNS = `
  columns AS (
    SELECT relations.name AS relation, attname, attnum, concat_ws(' ',
      quote_ident(attname), format_type(atttypid, atttypmod),
      CASE WHEN attcollation <> typcollation THEN 'COLLATE ' || attcollation::regcollation END,
      CASE WHEN attgenerated = '' THEN 'DEFAULT ' || pg_get_expr(adbin, adrelid)
           ELSE format('GENERATED ALWAYS AS (%s) STORED', pg_get_expr(adbin, adrelid)) END,
      (SELECT format('GENERATED %s AS IDENTITY (SEQUENCE NAME %s %s)',
                     CASE attidentity WHEN 'a' THEN 'ALWAYS' ELSE 'BY DEFAULT' END, seqrelid::regclass, ${SEQUENCE_OPTIONS})
       FROM pg_sequence WHERE attidentity <> '' AND seqrelid = pg_get_serial_sequence(relations.name, attname)::regclass),
      CASE WHEN attnotnull THEN 'NOT NULL' END) AS definition
    FROM relations JOIN pg_attribute ON attrelid = relations.oid JOIN pg_type ON pg_type.oid = atttypid
    LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
    WHERE relkind = 'r' AND attnum > 0 AND NOT attisdropped)`;

/** For each kind, a query that gives the name, the statement and the relation. */
const KINDS: Record<string, string> = {
  schema: `SELECT nspname::text, format('CREATE SCHEMA %I', nspname), NULL FROM schemas WHERE nspname <> current_schema()`,
  extension: `
    SELECT extname::text, format('CREATE EXTENSION %I SCHEMA %s CASCADE', extname, extnamespace::regnamespace), NULL
    FROM pg_extension`,
  enum: `
    SELECT oid::regtype::text, format('CREATE TYPE %s AS ENUM (%s)', oid::regtype,
      (SELECT string_agg(quote_literal(enumlabel), ', ' ORDER BY enumsortorder) FROM pg_enum WHERE enumtypid = pg_type.oid)), NULL
    FROM pg_type WHERE typtype = 'e' AND typnamespace IN (SELECT oid FROM schemas) AND ${standsAlone('pg_type', 'pg_type.oid')}`,
  function: `
    SELECT oid::regprocedure::text, pg_get_functiondef(oid), NULL FROM pg_proc
    WHERE prokind <> 'a' AND pronamespace IN (SELECT oid FROM schemas) AND ${standsAlone('pg_proc', 'pg_proc.oid')}`,
  sequence: `
    SELECT name, format('CREATE SEQUENCE %s AS %s %s', name, seqtypid::regtype, ${SEQUENCE_OPTIONS}), NULL
    FROM relations JOIN pg_sequence ON seqrelid = relations.oid`,
  table: `
    SELECT name, format('CREATE TABLE %s (%s)', name,
      (SELECT string_agg(definition, ', ' ORDER BY attnum) FROM columns WHERE relation = name)), name
    FROM relations WHERE relkind = 'r'`,
  column: `
    SELECT format('%s.%I', relation, attname), format('ALTER TABLE %s ADD IF NOT EXISTS %s', relation, definition), relation
    FROM columns ORDER BY relation, attnum`,
  view: `
    SELECT name, format('CREATE VIEW %s %s AS %s', name, 'WITH (' || array_to_string(reloptions, ', ') || ')', pg_get_viewdef(oid)), name
    FROM relations WHERE relkind = 'v'`,
  'materialized view': `
    SELECT name, format('CREATE MATERIALIZED VIEW %s AS %s', name, pg_get_viewdef(oid)), name FROM relations WHERE relkind = 'm'`,
  'owner of the sequence': `
    SELECT sequence.name, format('ALTER SEQUENCE %s OWNED BY %s.%I', sequence.name, attrelid::regclass, attname), NULL
    FROM relations sequence JOIN pg_depend ON classid = 'pg_class'::regclass AND objid = sequence.oid AND deptype = 'a'
    JOIN pg_attribute ON (attrelid, attnum) = (refobjid, refobjsubid) WHERE relkind = 'S'`,
  constraint: `
    SELECT format('%I on %s', conname, name),
           format('ALTER TABLE %s ADD CONSTRAINT %I %s', name, conname, pg_get_constraintdef(pg_constraint.oid)), name
    FROM relations JOIN pg_constraint ON conrelid = relations.oid WHERE relkind = 'r' AND contype IN ('c', 'f', 'p', 'u', 'x')`,
  index: `
    SELECT own.name, pg_get_indexdef(indexrelid, 0, true), indexed.name
    FROM pg_index JOIN relations own ON own.oid = indexrelid JOIN relations indexed ON indexed.oid = indrelid
    WHERE indisvalid AND indexed.relkind IN ('r', 'm')`,
  trigger: `
    SELECT format('%I on %s', tgname, name), pg_get_triggerdef(pg_trigger.oid, true) ||
           CASE WHEN tgenabled = 'D' THEN format('; ALTER TABLE %s DISABLE TRIGGER %I', name, tgname) ELSE '' END, name
    FROM relations JOIN pg_trigger ON tgrelid = relations.oid WHERE NOT tgisinternal AND relkind IN ('r', 'v')`,
  'comment on': `
    SELECT subject, format('COMMENT ON %s IS %L', subject, description), name
    FROM relations JOIN pg_description ON classoid = 'pg_class'::regclass AND objoid = relations.oid
    LEFT JOIN pg_attribute ON (attrelid, attnum) = (objoid, objsubid),
    LATERAL (SELECT CASE WHEN objsubid > 0 THEN format('column %s.%I', name, attname)
                         ELSE (pg_identify_object(classoid, objoid, 0)).type || ' ' || name END AS subject) named
    WHERE relkind IN ('r', 'v', 'm')`,
};

/** Every object of the kinds that can be made again, Sluice's own among them. */
export async function readDefinitions(sql: Sql): Promise<Definition[]> {
  const queries = Object.entries(KINDS).map(
    ([kind, query]) =>
      `SELECT '${kind}' AS kind, name, "create", relation::text FROM (${query}) found (name, "create", relation)`,
  );
  return sql.query<Definition>(`WITH ${CONTENTS}, ${COLUMNS} ${queries.join(' UNION ALL ')}`);
}

export const describeDefinition = ({ kind, name }: Definition) => `the ${kind} ${name}`;

/** Runs `work` in a savepoint. A refusal undoes it, and is returned. */
export async function attempt(tx: Sql, work: () => Promise<unknown>): Promise<unknown> {
  await tx.query('SAVEPOINT attempt');
  try {
    await work();
    await tx.query('RELEASE attempt');
    return undefined;
  } catch (refusal) {
    if (isDatabaseOutage(refusal)) throw refusal;
    await tx.query('ROLLBACK TO attempt; RELEASE attempt');
    return refusal;
  }
}

/** Makes what it can, in whatever order works, and returns the rest with the reason of each. */
export async function createWhatCan(tx: Sql, definitions: Definition[]): Promise<Map<Definition, unknown>> {
  const refused = new Map<Definition, unknown>();
  for (const definition of definitions) {
    const refusal = await attempt(tx, () => tx.query(definition.create));
    if (refusal) refused.set(definition, refusal);
  }
  const hasProgressed = refused.size > 0 && refused.size < definitions.length;
  return hasProgressed ? createWhatCan(tx, [...refused.keys()]) : refused;
}

export async function createAll(tx: Sql, definitions: Definition[]): Promise<void> {
  const [failure] = await createWhatCan(tx, definitions);
  if (!failure) return;
  const [definition, refusal] = failure;
  throw new SluiceError(
    `Cannot make ${describeDefinition(definition)} again, so nothing was changed: ${describeError(refusal)}`,
  );
}
