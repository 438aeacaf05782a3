import { describeError, UsageError } from '@sluice/platform/errors';
import type { IncomingMessage } from 'node:http';
import { checkChoice, checkFields } from '../checks.js';
import { CONTROL_PREFIX, readJson } from '../espn/control-api.js';
import type { Faults } from '../faults/fault-plan.js';
import { jsonReply, type Reply } from '../faults/send-reply.js';
import { HABIT_NAMES } from './habits.js';

import type { OutletSite } from './outlet-site.js';

interface Controlled {
  requests: unknown[];
  truth(): unknown;
}

const ACTIONS: Record<string, (simulator: Controlled, site: OutletSite, body: unknown) => unknown> = {
  'GET requests': (simulator) => simulator.requests,
  'DELETE requests': (simulator) => void simulator.requests.splice(0),
  'GET truth': (simulator) => simulator.truth(),
  'PUT faults': (_simulator, site, body) => site.setFaults(body as Faults),
  'PUT habit'(_simulator, site, body) {
    const { name } = checkFields('The body', body, ['name']);
    site.habit = name === null ? undefined : checkChoice('name', name, HABIT_NAMES);
  },
  'POST stories': (_simulator, site) => site.outlet.publish(),
};

/** Any outlet's port answers for the log and the truth of all; faults and stories are that outlet's own. */
export async function controlReply(
  simulator: Controlled,
  site: OutletSite,
  request: IncomingMessage,
): Promise<Reply> {
  try {
    const action = ACTIONS[`${request.method} ${request.url!.slice(CONTROL_PREFIX.length)}`];
    if (!action)
      throw new UsageError(`Under ${CONTROL_PREFIX} there are: ${Object.keys(ACTIONS).join(', ')}.`);
    return jsonReply(200, action(simulator, site, await readJson(request)) ?? { ok: true });
  } catch (error) {
    return jsonReply(400, { error: { message: describeError(error), code: 400 } });
  }
}
