const codeOf = (error: unknown) => String((error as { code?: unknown } | null)?.code ?? '');

// Connection faults (08), shutdowns (57P), a full disk, too many connections, idle timeouts and a read-only standby.
const OUTAGE_CODE =
  /^(08|57P|53100|53300|25P03|25006|ECONN|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_)/;
const OUTAGE_MESSAGE =
  /connection terminated|connection error|query read timeout|timeout exceeded when trying to connect|not queryable|already released/i;

/** True when the database could not be reached, which says nothing about the work that met the error. */
export function isDatabaseOutage(error: unknown): boolean {
  return OUTAGE_CODE.test(codeOf(error)) || (error instanceof Error && OUTAGE_MESSAGE.test(error.message));
}

/** True when the transaction lost a deadlock or a serialisation race, and may simply run again. */
export function isTransactionConflict(error: unknown): boolean {
  return ['40001', '40P01'].includes(codeOf(error));
}
