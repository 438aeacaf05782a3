const LOOPBACK_NAME = /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i;

/** Whether a host, with or without its port, can only mean this machine. */
export const isLoopback = (host: string): boolean =>
  LOOPBACK_NAME.test(host) || LOOPBACK_NAME.test(host.replace(/:\d+$/, ''));
