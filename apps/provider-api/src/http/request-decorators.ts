import {
  type ArgumentMetadata,
  createParamDecorator,
  Param,
  type PipeTransform,
  Query,
} from '@nestjs/common';
import { ApiBody, ApiQuery } from '@nestjs/swagger';
import { type DtoClass, InvalidInputError, parseRequest, schemaOf } from '@sluice/contracts';
import { NotFoundError } from '@sluice/platform/errors';
import { isUUID } from 'class-validator';
import type { Request } from 'express';

/** Turns what a request holds into its DTO, or refuses it with every problem. */
class DtoPipe implements PipeTransform {
  constructor(private readonly dto: DtoClass) {}

  transform(value: object, { type }: ArgumentMetadata): object {
    return type === 'query'
      ? parseRequest(this.dto, { ...value }, { valuesAreText: true })
      : parseRequest(this.dto, value);
  }
}

/** As Nest's `@Body`, but a request with no body has an empty one, and a body of another type is refused. */
const OptionalJson = createParamDecorator((_: unknown, context): unknown => {
  const { body, headers } = context.switchToHttp().getRequest<Request>();
  if (body !== undefined) return body;
  const hasBody = headers['transfer-encoding'] ?? Number(headers['content-length'] ?? 0) > 0;
  if (hasBody) throw InvalidInputError.of('body', 'must be JSON, sent with "Content-Type: application/json"');
  return {};
});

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
  return documented(OptionalJson(new DtoPipe(dto)), [
    ApiBody({ schema, required: schema.required !== undefined }),
  ]);
}

/** The query string, checked against its DTO and described in OpenAPI from the same rules. */
export function QueryOf(dto: DtoClass): ParameterDecorator {
  const { properties = {}, required = [] } = schemaOf(dto);
  const documentation = Object.entries(properties).map(([name, { description, ...schema }]) =>
    ApiQuery({ name, description, schema, required: required.includes(name) }),
  );
  return documented(Query(new DtoPipe(dto)), documentation);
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
