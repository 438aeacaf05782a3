import { SluiceError } from '@sluice/platform/errors';

/** For one page. Past a limit on requests or bytes the page gets no more, and past one on time or memory it is stopped. */
export const RENDER_LIMITS = {
  requests: 60,
  bytes: 20 * 2 ** 20,
  /** The time that its scripts may take, not counting the waits for its requests. */
  scriptMs: 15_000,
  totalMs: 120_000,
  /** Of all the browser's processes. */
  memoryBytes: 500 * 2 ** 20,
};

export type RenderLimits = typeof RENDER_LIMITS;

/** The page could not be drawn this time. That says nothing of its story, so its link is tried again. */
export class RenderError extends SluiceError {
  override readonly name = 'RenderError';
}
