import Ajv from 'ajv';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './cli.js';

export const OPEN_API_FILE = path.join(ROOT, 'docs/openapi.json');

// Clients must allow for new fields, but a test should fail on one that the document lacks.
const closed = (_key, value) =>
  value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value;
const document = JSON.parse(readFileSync(OPEN_API_FILE, 'utf8'), closed);
const ajv = new Ajv({
  strict: false,
  formats: { 'date-time': /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/ },
});
ajv.addSchema({ components: document.components }, 'api');

export const OPERATIONS = Object.entries(document.paths).flatMap(([route, operations]) =>
  Object.entries(operations).map(([method, operation]) => ({
    ...operation,
    route,
    method: method.toUpperCase(),
    pattern: new RegExp(`^${route.replace(/{\w+}/g, '[^/]+')}$`),
  })),
);

const validators = new Map();

/** What is wrong with a value by its schema, or nothing. */
export function misfitOf(schema, value) {
  if (!validators.has(schema))
    validators.set(schema, ajv.compile(JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"api#/'))));
  const validate = validators.get(schema);
  return validate(value) ? undefined : JSON.stringify(validate.errors);
}

/** Throws if the document does not allow this answer. A route that it does not have may only be refused. */
export function checkAnswer(method, route, { status, headers, body }) {
  const [pathname] = route.split('?');
  const operation = OPERATIONS.find((each) => each.method === method && each.pattern.test(pathname));
  if (!operation) return;
  const fail = (why) => {
    throw new Error(`${method} ${route} answered ${status}, ${why}. Is docs/openapi.json current?`);
  };
  const listed = operation.responses[status] ?? fail(`which is not documented: ${JSON.stringify(body)}`);
  const { content } = listed.$ref ? document.components.responses[listed.$ref.split('/').at(-1)] : listed;
  if (!content) return;
  const [type] = headers.get('content-type').split(';');
  const { schema } = content[type] ?? fail(`with the type ${type}`);
  const misfit = /[/+]json$/.test(type) && misfitOf(schema, body);
  if (misfit) fail(`with a body that does not fit: ${misfit}`);
}
