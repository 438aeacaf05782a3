import { expect, it } from 'vitest';
import { hasTool } from '../support/tools.js';
import { toolOutput } from './containers.js';

it.runIf(hasTool('promtool'))('has alerts that fire when they should, and only then', () =>
  expect(toolOutput('promtool', ['test', 'rules', 'deploy/monitoring/alert-rules.test.yaml'])).toContain(
    'SUCCESS',
  ),
);
