import { getMetadataStorage, IsObject, ValidateNested } from 'class-validator';

export type DtoClass<T extends object = object> = new () => T;

export interface JsonSchema {
  type?: 'string' | 'integer' | 'number' | 'boolean' | 'array' | 'object';
  description?: string;
  format?: string;
  pattern?: string;
  enum?: (string | number)[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  required?: string[];
}

interface FieldNotes {
  description?: string;
  nested?: DtoClass;
  isRepeated?: boolean;
}

const notesByPrototype = new WeakMap<object, Map<string, FieldNotes>>();

function note(prototype: object, field: string | symbol, notes: FieldNotes): void {
  const fields = notesByPrototype.get(prototype) ?? new Map<string, FieldNotes>();
  fields.set(String(field), { ...fields.get(String(field)), ...notes });
  notesByPrototype.set(prototype, fields);
}

export function notesOf(dto: DtoClass, field: string): FieldNotes {
  for (
    let prototype = dto.prototype as object | null;
    prototype;
    prototype = Object.getPrototypeOf(prototype)
  ) {
    const notes = notesByPrototype.get(prototype)?.get(field);
    if (notes) return notes;
  }
  return {};
}

/** The field's description in the OpenAPI and AsyncAPI documents. */
export function Doc(description: string): PropertyDecorator {
  return (prototype, field) => note(prototype, field, { description });
}

/** A list whose items may hold commas, so a query string repeats its name for each. */
export function Repeated(): PropertyDecorator {
  return (prototype, field) => note(prototype, field, { isRepeated: true });
}

/** The field holds another DTO. */
export function Nested(nested: DtoClass): PropertyDecorator {
  return (prototype, field) => {
    note(prototype, field, { nested });
    IsObject()(prototype, field);
    ValidateNested()(prototype, field);
  };
}

function keywordsOf(rule: string | undefined, [first, second]: unknown[]): JsonSchema {
  const bound = first as number;
  const choices = (values: unknown): JsonSchema => {
    const allowed = values as (string | number)[];
    return { type: typeof allowed[0] === 'number' ? 'integer' : 'string', enum: [...allowed] };
  };
  const keywords: Record<string, () => JsonSchema> = {
    isString: () => ({ type: 'string' }),
    isInt: () => ({ type: 'integer' }),
    isNumber: () => ({ type: 'number' }),
    isBoolean: () => ({ type: 'boolean' }),
    isArray: () => ({ type: 'array' }),
    isObject: () => ({ type: 'object' }),
    isUuid: () => ({ type: 'string', format: 'uuid' }),
    isUrl: () => ({ type: 'string', format: 'uri' }),
    isIso8601: () => ({ type: 'string', format: 'date-time' }),
    isDateString: () => ({ type: 'string', format: 'date-time' }),
    isIn: () => choices(first),
    isEnum: () => choices(second),
    matches: () => ({ type: 'string', pattern: (first as RegExp).source }),
    min: () => ({ minimum: bound }),
    max: () => ({ maximum: bound }),
    minLength: () => ({ minLength: bound }),
    maxLength: () => ({ maxLength: bound }),
    arrayMinSize: () => ({ minItems: bound }),
    arrayMaxSize: () => ({ maxItems: bound }),
  };
  return keywords[rule ?? '']?.() ?? {};
}

const schemas = new WeakMap<DtoClass, JsonSchema>();

/** A DTO's JSON Schema, read from its class-validator rules so that the two cannot disagree. */
export function schemaOf(dto: DtoClass): JsonSchema {
  const known = schemas.get(dto);
  if (known) return known;
  const properties: Record<string, JsonSchema> = {};
  const optional = new Set<string>();
  for (const rule of getMetadataStorage().getTargetValidationMetadatas(dto, '', true, false)) {
    const { description, nested } = notesOf(dto, rule.propertyName);
    const field = (properties[rule.propertyName] ??= {
      ...(nested && schemaOf(nested)),
      ...(description && { description }),
    });
    if (rule.type === 'conditionalValidation') optional.add(rule.propertyName);
    if (rule.each) field.type = 'array';
    Object.assign(rule.each ? (field.items ??= {}) : field, keywordsOf(rule.name, rule.constraints ?? []));
  }
  const defaults = new dto() as Record<string, unknown>;
  const required = Object.keys(properties).filter(
    (name) => !optional.has(name) && defaults[name] === undefined,
  );
  const schema: JsonSchema = { type: 'object', properties, ...(required.length > 0 && { required }) };
  schemas.set(dto, schema);
  return schema;
}
