import { validateSync, type ValidationError } from 'class-validator';
import { type DtoClass, type JsonSchema, notesOf, schemaOf } from './json-schema.js';

export interface FieldProblem {
  field: string;
  message: string;
  allowed?: readonly (string | number)[];
}

const MAX_PROBLEMS = 20;

/** Input that breaks a contract. The API answers it with 400, and a command exits with status 2. */
export class InvalidInputError extends Error {
  override readonly name = 'InvalidInputError';
  readonly problems: FieldProblem[];

  constructor(problems: FieldProblem[]) {
    const shown = problems.slice(0, MAX_PROBLEMS);
    super(shown.map((problem) => problem.message).join('; '));
    this.problems = shown;
  }

  static of(field: string, complaint: string, allowed?: FieldProblem['allowed']): InvalidInputError {
    return new InvalidInputError([{ field, message: `${field} ${complaint}`, ...(allowed && { allowed }) }]);
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const sameLetters = (a: string, b: string) => a.toLowerCase() === b.trim().toLowerCase();

function fromText(text: string, schema: JsonSchema): unknown {
  if (schema.type === 'array') return text.split(',');
  if (schema.type === 'boolean') return /^(true|false)$/i.test(text) ? sameLetters('true', text) : text;
  if (schema.type === 'integer' || schema.type === 'number') return text.trim() === '' ? text : Number(text);
  return text;
}

class RequestReader {
  readonly problems: FieldProblem[] = [];

  constructor(private readonly valuesAreText: boolean) {}

  object<T extends object>(dto: DtoClass<T>, input: Record<string, unknown>, path: string): T {
    const properties = schemaOf(dto).properties ?? {};
    const allowed = Object.keys(properties);
    const result = new dto();
    const seen = new Set<string>();
    for (const [key, value] of Object.entries(input)) {
      const name = allowed.find((candidate) => sameLetters(candidate, key));
      const field = path + (name ?? key.slice(0, 100));
      if (name === undefined) {
        this.problems.push({
          field,
          message: `${field} is unknown; allowed keys: ${allowed.join(', ')}`,
          allowed,
        });
      } else if (seen.has(name)) {
        this.problems.push({ field, message: `${field} is given twice` });
      } else {
        seen.add(name);
        const { nested, isRepeated } = notesOf(dto, name);
        if (value === undefined || (this.valuesAreText && value === '')) continue;
        const read =
          nested && isRecord(value)
            ? this.object(nested, value, `${field}.`)
            : this.value(isRepeated ? [value].flat() : value, properties[name]!, field);
        // A null stands for "not given" wherever the DTO has a default.
        if (read !== null || Reflect.get(result, name) === undefined) Reflect.set(result, name, read);
      }
    }
    return result;
  }

  private value(input: unknown, schema: JsonSchema, field: string): unknown {
    const value = this.valuesAreText && typeof input === 'string' ? fromText(input, schema) : input;
    if (Array.isArray(value)) {
      // Validators walk nested arrays, so only a declared list keeps its contents.
      return schema.type === 'array' ? value.map((item) => this.value(item, schema.items ?? {}, field)) : [];
    }
    if (typeof value !== 'string') return value;
    if (value.includes('\0'))
      this.problems.push({ field, message: `${field} must not hold a NUL character` });
    // PostgreSQL refuses half of a surrogate pair in JSON.
    const text = value.replace(/\p{Surrogate}/gu, '\uFFFD');
    return schema.enum?.find((choice) => sameLetters(String(choice), text)) ?? text;
  }
}

/** The DTO's broken rules, one problem a field. */
export function problemsOf(instance: object): FieldProblem[] {
  const describe = (error: ValidationError, schema: JsonSchema | undefined, path: string): FieldProblem[] => {
    const field = path + error.property;
    const own = schema?.properties?.[error.property];
    const messages = Object.values(error.constraints ?? {});
    if (messages.length === 0)
      return (error.children ?? []).flatMap((child) => describe(child, own, `${field}.`));
    const allowed = own?.enum ?? own?.items?.enum;
    const complaint = expectationOf(own, error) ?? messages.join(', ').replaceAll(`${error.property} `, '');
    const missing = error.value === undefined ? 'is required and ' : '';
    return [{ field, message: `${field} ${missing}${complaint}`, ...(allowed && { allowed }) }];
  };
  const schema = schemaOf(instance.constructor as DtoClass);
  return validateSync(instance, { forbidUnknownValues: false }).flatMap((error) =>
    describe(error, schema, ''),
  );
}

function expectationOf(schema: JsonSchema | undefined, error: ValidationError): string | undefined {
  if (schema?.enum) return `must be one of: ${schema.enum.join(', ')}`;
  if (schema?.items?.enum) return `must be a list of: ${schema.items.enum.join(', ')}`;
  if (schema?.properties)
    return `must be an object with keys of: ${Object.keys(schema.properties).join(', ')}`;
  const brokeStandardRule = ['min', 'max', 'isInt', 'isNumber'].some((rule) => error.constraints?.[rule]);
  if (!brokeStandardRule || schema?.minimum === undefined) return undefined;
  const kind = schema.type === 'integer' ? 'a whole number' : 'a number';
  return schema.maximum === undefined
    ? `must be ${kind}, ${schema.minimum} or more`
    : `must be ${kind} from ${schema.minimum} to ${schema.maximum}`;
}

/**
 * Reads a request into its DTO. Keys and enum values match in any letter case, and unknown keys are refused.
 * With `valuesAreText`, as in a query string, numbers, booleans and comma-separated lists are converted.
 */
export function parseRequest<T extends object>(
  dto: DtoClass<T>,
  input: unknown,
  { valuesAreText = false } = {},
): T {
  if (!isRecord(input)) throw InvalidInputError.of('body', 'must be a JSON object');
  const reader = new RequestReader(valuesAreText);
  const request = reader.object(dto, input, '');
  const problems = [...reader.problems, ...problemsOf(request)];
  if (problems.length > 0) throw new InvalidInputError(problems);
  return request;
}
