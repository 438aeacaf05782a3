import { CONTENTS } from '../definitions.js';
import { quoteIdentifier, type Sql } from '../sql.js';

export interface Column {
  name: string;
  type: string;
}

/** A table or a sequence. One in Sluice's own schema names none, so that it restores into any. */
export interface Named {
  schema?: string | null;
  name: string;
}

export interface Table extends Named {
  columns: Column[];
}

export interface Sequence extends Named {
  next: string;
}

export const qualified = ({ schema, name }: Named) =>
  (schema ? [schema, name] : [name]).map(quoteIdentifier).join('.');

const IS_READABLE = `(has_schema_privilege(relnamespace, 'USAGE') AND has_table_privilege(relations.oid, 'SELECT'))`;

/** The tables that hold a store's data: all but its list of migrations and its processes' heartbeats. */
export function dataTables(sql: Sql): Promise<Table[]> {
  return sql.query<Table>(`
    WITH ${CONTENTS}
    SELECT nullif(nspname, current_schema()) AS schema, relname AS name,
           json_agg(json_build_object('name', attname, 'type', format_type(atttypid, -1)) ORDER BY attnum) AS columns
    FROM relations JOIN pg_attribute ON attrelid = relations.oid
    WHERE relkind = 'r' AND relations.name NOT IN ('migrations', 'service_instances') AND ${IS_READABLE}
      AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    GROUP BY nspname, relname ORDER BY 1 NULLS FIRST, 2`);
}

export function sequences(sql: Sql): Promise<Sequence[]> {
  return sql.query(`
    SELECT nullif(schemaname, current_schema()) AS schema, sequencename AS name,
           coalesce(last_value + increment_by, start_value)::text AS next
    FROM pg_sequences WHERE sequencename <> 'migrations_id_seq' AND schemaname !~ '^pg_'`);
}

/** What the database has and a backup cannot hold, in words. */
export async function objectsBeyondBackup(sql: Sql): Promise<string[]> {
  const found = await sql.query<{ what: string }>(`
    WITH ${CONTENTS}
    SELECT pg_describe_object(classid, objid, 0) AS what FROM pg_depend own
    WHERE refclassid = 'pg_namespace'::regclass AND refobjid IN (SELECT oid FROM schemas)
      AND NOT EXISTS (SELECT FROM pg_depend WHERE (classid, objid) = (own.classid, own.objid) AND deptype IN ('e', 'i') AND refobjid <> objid)
      AND CASE classid::regclass::text
        WHEN 'pg_class' THEN objid IN (SELECT oid FROM pg_class WHERE relkind NOT IN ('r', 'v', 'm', 'S'))
        WHEN 'pg_type' THEN objid IN (SELECT oid FROM pg_type WHERE typtype <> 'e')
        WHEN 'pg_proc' THEN objid IN (SELECT oid FROM pg_proc WHERE prokind = 'a')
        ELSE classid::regclass::text NOT IN ('pg_extension', 'pg_default_acl') END
    UNION ALL SELECT format('the inheritance of table %s', name) FROM relations
    WHERE relkind = 'r' AND NOT relispartition AND oid IN (SELECT inhrelid FROM pg_inherits)
    UNION ALL SELECT format('table %s, which this role may not read', name) FROM relations WHERE relkind = 'r' AND NOT ${IS_READABLE}
    UNION ALL SELECT format('the row security of table %s', name) FROM relations WHERE relrowsecurity
    UNION ALL SELECT pg_describe_object('pg_rewrite'::regclass, oid, 0) FROM pg_rewrite
    WHERE rulename <> '_RETURN' AND ev_class IN (SELECT oid FROM relations)
    UNION ALL SELECT 'large objects' WHERE EXISTS (SELECT FROM pg_largeobject_metadata)
    ORDER BY 1`);
  return found.map(({ what }) => what);
}

/** For each foreign key, the statements that drop it and make it again. */
export function foreignKeys(sql: Sql): Promise<{ drop: string; add: string }[]> {
  return sql.query(`
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
           format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
    FROM pg_constraint
    WHERE contype = 'f' AND connamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())`);
}

/** For each trigger that is on, the statements that switch it off and on again. */
export function triggers(sql: Sql): Promise<{ drop: string; add: string }[]> {
  return sql.query(`
    SELECT format('ALTER TABLE %s DISABLE TRIGGER %I', tgrelid::regclass, tgname) AS drop,
           format('ALTER TABLE %s ENABLE %s TRIGGER %I', tgrelid::regclass, CASE tgenabled WHEN 'A' THEN 'ALWAYS' END, tgname) AS add
    FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid
    WHERE NOT tgisinternal AND tgenabled IN ('O', 'A')
      AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())`);
}

/** Values and definitions travel as text, which must read the same on any server, whatever its defaults. */
export async function usePortableText(sql: Sql): Promise<void> {
  await sql.query(`SET LOCAL DateStyle = 'ISO, YMD'; SET LOCAL IntervalStyle = 'postgres';
    SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = 'hex'; SET LOCAL statement_timeout = 0;
    SET LOCAL check_function_bodies = off; SELECT set_config('search_path', quote_ident(current_schema()), true)`);
}
