import { createParamDecorator, type ExecutionContext, Param } from '@nestjs/common';
import { ApiBody, ApiQuery } from '@nestjs/swagger';
import { type DtoClass, InvalidInputError, parseRequest, schemaOf } from '@sluice/contracts';
import { NotFoundError } from '@sluice/platform/errors';
import { isUUID } from 'class-validator';
import type { Request } from 'express';

const requestOf = (context: ExecutionContext) => context.switchToHttp().getRequest<Request>();

const readBody = createParamDecorator((dto: { of: DtoClass }, context) => {
  const request = requestOf(context);
  const hasBody = request.headers['transfer-encoding'] ?? Number(request.headers['content-length'] ?? 0) > 0;
  if (request.body === undefined && hasBody) {
    throw InvalidInputError.of('body', 'must be JSON, sent with "Content-Type: application/json"');
  }
  return parseRequest(dto.of, request.body === undefined ? {} : request.body);
});

const readQuery = createParamDecorator((dto: { of: DtoClass }, context) =>
  parseRequest(dto.of, { ...requestOf(context).query }, { valuesAreText: true }),
);

function documented(parameter: ParameterDecorator, documentation: MethodDecorator[]): ParameterDecorator {
  return (target, method, index) => {
    parameter(target, method, index);
    const descriptor = Object.getOwnPropertyDescriptor(target, method!)!;
    for (const document of documentation) document(target, method!, descriptor);
  };
}

/** The JSON body, checked against its DTO and described in OpenAPI from the same rules. */
export function JsonBody(dto: DtoClass): ParameterDecorator {
  const schema = schemaOf(dto);
  return documented(readBody({ of: dto }), [ApiBody({ schema, required: schema.required !== undefined })]);
}

/** The query string, checked against its DTO and described in OpenAPI from the same rules. */
export function QueryOf(dto: DtoClass): ParameterDecorator {
  const { properties = {}, required = [] } = schemaOf(dto);
  const documentation = Object.entries(properties).map(([name, { description, ...schema }]) =>
    ApiQuery({ name, description, schema, required: required.includes(name) }),
  );
  return documented(readQuery({ of: dto }), documentation);
}

/** A path parameter that is a UUID. Anything else names nothing, so it is a 404. */
export function UuidParam(name: string): ParameterDecorator {
  return Param(name, {
    transform(value: string) {
      if (!isUUID(value, 'loose'))
        throw new NotFoundError(`Nothing has the ${name} "${value}": it is not a UUID.`);
      return value.toLowerCase();
    },
  });
}
