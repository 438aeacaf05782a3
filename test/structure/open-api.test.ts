import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { generateSource } from 'oazapfts';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { ROOT } from '../support/cli.js';
import { checkAnswer, misfitOf, OPEN_API_FILE, OPERATIONS } from '../support/open-api.js';

const successes = OPERATIONS.flatMap(({ operationId, responses }) =>
  Object.entries(responses)
    .filter(([status]) => status < '204')
    .map(([, { content }]) => ({ operationId, content, json: content['application/json'] })),
);
const idsOf = (found) => found.map(({ operationId }) => operationId);

it('describes what every operation answers, by a class of the contracts and with an example that fits', () => {
  expect(successes.length).toBeGreaterThan(70);
  expect(idsOf(successes.filter(({ content }) => Object.keys(content).length === 0))).toEqual([]);
  const withJson = successes.filter(({ json }) => json);
  const isNamed = ({ $ref, items, anyOf }) => Boolean($ref ?? items?.$ref ?? anyOf?.every(isNamed));
  expect(idsOf(withJson.filter(({ json }) => !isNamed(json.schema)))).toEqual([]);
  expect(idsOf(withJson.filter(({ json }) => misfitOf(json.schema, json.example)))).toEqual([]);
});

it.each([
  [200, { status: 'fine' }, /does not fit/],
  [200, { status: 'ok', more: 1 }, /does not fit/],
  [418, {}, /not documented/],
])('fails a test whose API answers %s with %j', (status, body, complaint) => {
  const headers = new Headers({ 'content-type': 'application/json' });
  expect(() => checkAnswer('GET', '/health/live', { status, headers, body })).toThrow(complaint);
});

it('gives a client that compiles, with typed answers', async ({ onTestFinished }) => {
  const folder = mkdtempSync(path.join(ROOT, 'node_modules/.sluice-client-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = path.join(folder, 'client.ts');
  const use = `export const depth: Promise<number> = overviewControllerOverview().then(({ queues }) => queues[0].depth);`;
  writeFileSync(
    file,
    (await generateSource(JSON.parse(readFileSync(OPEN_API_FILE, 'utf8')), { optimistic: true })) + use,
  );
  const program = ts.createProgram([file], { strict: true, skipLibCheck: true, noEmit: true, types: [] });
  expect(
    ts
      .getPreEmitDiagnostics(program)
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n')),
  ).toEqual([]);
});
