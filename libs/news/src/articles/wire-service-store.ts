import type { Sql, Transaction } from '@sluice/platform/database';
import { DatasetWireService } from './dataset-analysis.entity.js';

export async function wireServicesOf(sql: Sql, datasetId: number): Promise<string[]> {
  const rows = await sql.manager.find(DatasetWireService, { where: { datasetId }, order: { name: 'ASC' } });
  return rows.map(({ name }) => name);
}

export async function replaceWireServices(
  tx: Transaction,
  datasetId: number,
  names: string[],
): Promise<void> {
  await tx.manager.delete(DatasetWireService, { datasetId });
  if (names.length > 0)
    await tx.manager.insert(
      DatasetWireService,
      names.map((name) => ({ datasetId, name })),
    );
}
