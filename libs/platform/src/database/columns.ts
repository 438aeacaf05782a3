import { getMetadataArgsStorage } from 'typeorm';
import { type EntityClass, snakeCase } from './schema.js';

export function tableOf(entity: EntityClass): string {
  return getMetadataArgsStorage().tables.find(({ target }) => target === entity)!.name!;
}

/** A select list that gives these properties of an entity, or all of them, under their own names. */
export function columnsOf<Row extends object>(
  entity: EntityClass<Row>,
  properties?: readonly (keyof Row & string)[],
  alias = tableOf(entity),
): string {
  return getMetadataArgsStorage()
    .filterColumns(entity)
    .filter(({ propertyName }) => properties?.includes(propertyName as keyof Row & string) ?? true)
    .map(({ propertyName: name, options }) => `${alias}.${options.name ?? snakeCase(name)} AS "${name}"`)
    .join(', ');
}

/** SQL for the milliseconds until a column's time, on the database's clock; 0 if it is past or NULL. */
export const msUntil = (column: string) =>
  `greatest(0, extract(epoch FROM ${column} - clock_timestamp()) * 1000)::float8`;
