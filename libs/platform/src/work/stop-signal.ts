/** Aborts on the first SIGINT or SIGTERM, so that work can drain. A second signal ends the process. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  const onSignal = () => (controller.signal.aborted ? process.exit(1) : controller.abort());
  process.on('SIGINT', onSignal).on('SIGTERM', onSignal);
  return controller.signal;
}
