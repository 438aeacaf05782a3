import type { NestExpressApplication } from '@nestjs/platform-express';
import { type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { PACKAGE_ROOT } from '@sluice/platform/package-info';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { consoleFiles } from './console-files.js';

/** `npm run docs:generate` writes it, since it reads the answers from the controllers' types. */
const openApiDocument = () =>
  JSON.parse(readFileSync(path.join(PACKAGE_ROOT, 'docs/openapi.json'), 'utf8')) as OpenAPIObject;

export function configureApi(app: NestExpressApplication): void {
  app.use(
    (_request: unknown, response: { setHeader(name: string, value: string): void }, next: () => void) => {
      response.setHeader('X-Content-Type-Options', 'nosniff');
      next();
    },
  );
  app.use(consoleFiles());
  SwaggerModule.setup('api/docs', app, openApiDocument, { customSiteTitle: 'Sluice API' });
}
