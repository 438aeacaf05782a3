// Nest describes the routes and their requests. This adds what each one answers.
import { NestFactory } from '@nestjs/core';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import { STATUS_CODES } from 'node:http';
import { modulesOf } from '../../dist/apps/cli/src/service-catalog.js';
import { VERSION } from '../../dist/libs/platform/src/package-info/index.js';
import { CoreModule } from '../../dist/libs/platform/src/runtime/index.js';
import { exampleOf } from './examples.js';
import { responseSchemas } from './response-schemas.js';

const isData = ({ route }) => route.startsWith('/api/');
const takesInput = ({ parameters, requestBody }) => parameters.length > 0 || requestBody !== undefined;

/** Each error's status, meaning, example, and the operations that can give it. */
const ERRORS = [
  [
    400,
    'The request is not valid. `errors` names each field at fault.',
    'pageSize must not be greater than 1000',
    takesInput,
  ],
  [
    401,
    'The API key is missing or wrong.',
    'Send the API key in the header "Authorization: Bearer <key>".',
    isData,
  ],
  [
    403,
    'No key is set, and the request may come from a web page elsewhere.',
    'The Host header "other.example" is not a loopback name.',
    ({ route }) => !route.startsWith('/health'),
  ],
  [404, 'What the request names does not exist.', 'There is no article 130.', takesInput],
  [
    409,
    'The present state forbids the request.',
    'This run is cancelled, so it cannot become paused.',
    ({ method }) => method !== 'get',
  ],
  [
    413,
    'The body is too large.',
    'A JSON body may hold 1 MB.',
    ({ requestBody }) => requestBody !== undefined,
  ],
  [
    503,
    'The database or the broker is away.',
    'The database is unavailable. Try again shortly.',
    ({ route }) => !['/health/live', '/metrics'].includes(route),
  ],
];

const errorName = (status) => STATUS_CODES[status].replaceAll(' ', '');

async function routes() {
  // A preview reads the modules without making their providers, so it needs no database.
  const imports = [CoreModule.on({}, []), ...(await modulesOf(['provider-api']))];
  const app = await NestFactory.create(
    { module: class Preview {}, imports },
    { preview: true, logger: ['error'] },
  );
  const description = new DocumentBuilder()
    .setTitle('Sluice')
    .setDescription('Errors follow RFC 9457. Keys and enum values in requests match in any letter case.')
    .setVersion(VERSION)
    .addBearerAuth({ type: 'http', description: 'SLUICE_API_KEY, when it is set' })
    .addSecurityRequirements('bearer')
    .build();
  return { document: SwaggerModule.createDocument(app, description), fileTypes: fileTypesOf(app) };
}

/** Nest's document leaves out `@ApiProduces` where a route declares no response. */
function fileTypesOf(app) {
  const controllers = [...app.container.getModules().values()].flatMap((module) => [
    ...module.controllers.keys(),
  ]);
  return (operationId) => {
    const [controller, method] = operationId.split(/[_[]/);
    return (
      Reflect.getMetadata(
        'swagger/apiProduces',
        controllers.find(({ name }) => name === controller).prototype[method],
      ) ?? []
    );
  };
}

export async function openApiDocument() {
  const { document, fileTypes } = await routes();
  const { answers, problem, components } = responseSchemas();

  function contentOf({ operationId }) {
    const files = fileTypes(operationId).map((type) => [
      type.split(';')[0],
      { schema: { type: 'string', format: 'binary' } },
    ]);
    const schema = answers[operationId.replace(/\[\d+\]$/, '')];
    if (schema?.type === 'string') return { 'text/plain': { schema } };
    const json = schema && { 'application/json': { schema, example: exampleOf(schema, components) } };
    return { ...Object.fromEntries(files), ...json };
  }

  for (const [route, operations] of Object.entries(document.paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      for (const [status, response] of Object.entries(operation.responses)) {
        response.description ||= STATUS_CODES[status];
        if (status !== '204') response.content = contentOf(operation);
      }
      for (const [status, , , applies] of ERRORS) {
        if (applies({ ...operation, route, method }))
          operation.responses[status] = { $ref: `#/components/responses/${errorName(status)}` };
      }
    }
  }
  const responses = ERRORS.map(([status, description, detail]) => {
    const example = {
      type: 'about:blank',
      title: STATUS_CODES[status],
      status,
      detail,
      instance: '/api/articles',
    };
    return [
      errorName(status),
      { description, content: { 'application/problem+json': { schema: problem, example } } },
    ];
  });
  Object.assign(document.components, { schemas: components, responses: Object.fromEntries(responses) });
  return document;
}
