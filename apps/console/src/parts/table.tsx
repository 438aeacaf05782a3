import type { ComponentChildren } from 'preact';
import { count } from './format.js';

export type Column<Row> = [
  heading: string,
  cell: (row: Row) => ComponentChildren,
  kind?: 'number' | 'wide' | 'actions',
];

interface TableProps<Row> {
  rows: Row[];
  keyOf: (row: Row) => string | number;
  columns: Column<Row>[];
  empty?: ComponentChildren;
}

export function Table<Row>({ rows, keyOf, columns, empty }: TableProps<Row>) {
  if (rows.length === 0) return <>{empty}</>;
  return (
    <div class="table-frame">
      <table>
        <thead>
          <tr>
            {columns.map(([heading, , kind]) => (
              <th scope="col" class={kind}>
                <span class={kind === 'actions' ? 'unseen' : undefined}>{heading}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {columns.map(([heading, cell, kind]) => (
                <td class={kind} data-heading={heading}>
                  <div>{cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Pager({
  of,
  onPage,
}: {
  of: { page: number; pageSize: number; total: number };
  onPage: (page: number) => void;
}) {
  const { page, pageSize, total } = of;
  if (total <= pageSize && page === 1) return null;
  return (
    <nav class="pager" aria-label="Pages">
      <span class="muted">
        Page {page} of {Math.max(1, Math.ceil(total / pageSize))}, {count(total)} in all
      </span>
      <button disabled={page === 1} onClick={() => onPage(page - 1)}>
        Previous
      </button>
      <button disabled={page * pageSize >= total} onClick={() => onPage(page + 1)}>
        Next
      </button>
    </nav>
  );
}
