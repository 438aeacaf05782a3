import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { ROOT } from '../support/cli.js';

/** As Kubernetes reads it, in YAML 1.1. */
export const objectsIn = (text) =>
  parseAllDocuments(text, { version: '1.1' }).map((document) => document.toJS());

export const toolOutput = (tool, args) =>
  execFileSync(tool, args, {
    cwd: ROOT,
    encoding: 'utf8',
    env: { PATH: process.env.PATH, HOME: process.env.HOME },
  });

export const kustomized = (folder) => objectsIn(toolOutput('kubectl', ['kustomize', folder]));

export const podOf = ({ spec }) => (spec.jobTemplate?.spec ?? spec).template.spec;

/** A Kubernetes workload's command and variables. */
export function containerOf(workload, config = {}, kind = 'containers') {
  const [{ command, args, env = [] }] = podOf(workload)[kind];
  for (const { value } of env) expect(value).toBeTypeOf('string');
  return {
    command: [...command, ...args],
    env: { ...config, ...Object.fromEntries(env.map(({ name, value }) => [name, value])) },
  };
}

/** Runs a container's command with its variables. Only addresses change, to the test's own on loopback. */
export function startContainer(deployment, { command, env }, addresses = {}) {
  expect(command.slice(0, 2)).toEqual(['node', 'bin/sluice.js']);
  const { PORT: _, ...servers } = deployment.env;
  const local = { ...servers, ...(env.HOST && { HOST: '127.0.0.1' }), ...addresses };
  return deployment.spawn(command.slice(2), { cwd: ROOT, env: { ...env, ...local } });
}
