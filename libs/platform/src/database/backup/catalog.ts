import type { Sql } from '../index.js';

export interface Column {
  name: string;
  type: string;
}

export interface Table {
  name: string;
  columns: Column[];
}

/** The tables that hold a store's data: all but its list of migrations and its processes' heartbeats. */
export function dataTables(sql: Sql): Promise<Table[]> {
  return sql.query<Table>(`
    SELECT relname AS name,
           json_agg(json_build_object('name', attname, 'type', format_type(atttypid, -1)) ORDER BY attnum) AS columns
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema()) AND relkind = 'r'
      AND relname NOT IN ('migrations', 'service_instances')
      AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    GROUP BY relname ORDER BY relname`);
}

export function sequences(sql: Sql): Promise<{ name: string; next: string }[]> {
  return sql.query(`
    SELECT sequencename AS name, coalesce(last_value + increment_by, start_value)::text AS next
    FROM pg_sequences WHERE schemaname = current_schema() AND sequencename <> 'migrations_id_seq'`);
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

/** Values travel as text, which must read the same on any server, whatever its defaults. */
export async function usePortableText(sql: Sql): Promise<void> {
  await sql.query(`SET LOCAL DateStyle = 'ISO, YMD'; SET LOCAL IntervalStyle = 'postgres';
    SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = 'hex'; SET LOCAL statement_timeout = 0`);
}
