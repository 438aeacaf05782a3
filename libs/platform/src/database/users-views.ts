import { attempt, createAll, readDefinitions } from './definitions.js';
import type { Sql } from './sql.js';

const VIEW_KINDS = ['view', 'materialized view'];
/** PostgreSQL's codes for dropping what a view needs, and for changing its type. */
const HELD_BY_A_VIEW = ['2BP01', '0A000'];

function grantsOn(tx: Sql, views: string[]): Promise<{ statement: string }[]> {
  return tx.query(
    `SELECT format('GRANT %s ON %s TO %s', privilege_type, oid::regclass, coalesce(nullif(grantee, 0)::regrole::text, 'PUBLIC')) AS statement
     FROM pg_class, aclexplode(relacl) WHERE oid = ANY($1::regclass[])
     UNION ALL SELECT format('ALTER TABLE %s OWNER TO %s', oid::regclass, relowner::regrole)
     FROM pg_class WHERE oid = ANY($1::regclass[])`,
    [views],
  );
}

/** Runs a migration. If views that users made stand in its way, they are dropped for it and made again. */
export async function aroundUsersViews(
  tx: Sql,
  isSluices: (view: string) => boolean,
  migrate: () => Promise<void>,
): Promise<void> {
  const refusal = await attempt(tx, migrate);
  if (!refusal) return;
  if (!HELD_BY_A_VIEW.includes((refusal as { code?: string }).code ?? '')) throw refusal;

  const definitions = await readDefinitions(tx);
  const views = definitions.filter(({ kind, name }) => VIEW_KINDS.includes(kind) && !isSluices(name));
  const names = views.map(({ name }) => name);
  const grants = await grantsOn(tx, names);
  await createAll(
    tx,
    views.map((view) => ({ ...view, create: `DROP ${view.kind} ${view.name}` })),
  );
  await migrate();
  await createAll(
    tx,
    definitions.filter(({ relation }) => relation !== null && names.includes(relation)),
  );
  for (const { statement } of grants) await tx.query(statement);
}
