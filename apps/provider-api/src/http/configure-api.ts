import type { NestExpressApplication } from '@nestjs/platform-express';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { VERSION } from '@sluice/platform/package-info';
import { consoleFiles } from './console-files.js';

export function openApiDocument(app: NestExpressApplication): OpenAPIObject {
  const description = new DocumentBuilder()
    .setTitle('Sluice')
    .setDescription('Errors follow RFC 9457. Keys and enum values in requests match in any letter case.')
    .setVersion(VERSION)
    .addBearerAuth({ type: 'http', description: 'SLUICE_API_KEY, when it is set' })
    .addSecurityRequirements('bearer')
    .build();
  return SwaggerModule.createDocument(app, description);
}

export function configureApi(app: NestExpressApplication): void {
  app.use(
    (_request: unknown, response: { setHeader(name: string, value: string): void }, next: () => void) => {
      response.setHeader('X-Content-Type-Options', 'nosniff');
      next();
    },
  );
  app.use(consoleFiles());
  SwaggerModule.setup('api/docs', app, () => openApiDocument(app), { customSiteTitle: 'Sluice API' });
}
