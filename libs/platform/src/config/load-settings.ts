import { type DtoClass, type JsonSchema, problemsOf, schemaOf } from '@sluice/contracts';
import { UsageError } from '@sluice/platform/errors';

export type Environment = Record<string, string | undefined>;

interface Variable {
  field: string;
  name: string;
  isSecret: boolean;
}

const variablesByPrototype = new Map<object, Variable[]>();

/** Fills the field from an environment variable, converted to the type that its validators ask for. */
export function Env(name: string, { isSecret = false } = {}): PropertyDecorator {
  return (prototype, field) => {
    const variables = variablesByPrototype.get(prototype) ?? [];
    variablesByPrototype.set(prototype, [...variables, { field: String(field), name, isSecret }]);
  };
}

/** Every settings class that has been imported, with the variables that it reads. */
export function declaredSettings(): { settingsClass: DtoClass; variables: string[] }[] {
  return [...variablesByPrototype].map(([prototype, variables]) => ({
    settingsClass: prototype.constructor as DtoClass,
    variables: variables.map(({ name }) => name),
  }));
}

const BOOLEANS = new Map([
  ...['true', '1', 'yes', 'on'].map((word) => [word, true] as const),
  ...['false', '0', 'no', 'off'].map((word) => [word, false] as const),
]);

function convert(text: string, schema: JsonSchema = {}): unknown {
  switch (schema.type) {
    case 'boolean':
      return BOOLEANS.get(text.toLowerCase()) ?? text;
    case 'integer':
    case 'number':
      return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : text;
    case 'array':
      return text.split(',').flatMap((item) => (item.trim() ? [convert(item.trim(), schema.items)] : []));
    default:
      return schema.enum?.find((choice) => String(choice).toLowerCase() === text.toLowerCase()) ?? text;
  }
}

/** Reads a settings class from the environment. An empty variable is unset; a bad one is refused by name. */
export function loadSettings<T extends object>(
  settingsClass: DtoClass<T>,
  env: Environment = process.env,
): T {
  const settings = new settingsClass();
  const variables = variablesByPrototype.get(settingsClass.prototype as object) ?? [];
  const schemas = schemaOf(settingsClass).properties ?? {};
  for (const { field, name } of variables) {
    const text = env[name]?.trim();
    if (text) Reflect.set(settings, field, convert(text, schemas[field]));
  }
  const complaints = problemsOf(settings).map(({ field, message }) => {
    const variable = variables.find((candidate) => candidate.field === field);
    if (!variable) return message;
    const complaint =
      schemas[field]?.type === 'boolean' ? ' must be true or false' : message.slice(field.length);
    const given = variable.isSecret || !env[variable.name] ? '' : `, but it is "${env[variable.name]}"`;
    return `${variable.name}${complaint}${given}`;
  });
  if (complaints.length > 0) throw new UsageError(complaints.join('\n'));
  return settings;
}

/** A Nest provider that injects the class, loaded and checked at start-up. */
export function settingsProvider<T extends object>(settingsClass: DtoClass<T>) {
  return { provide: settingsClass, useFactory: () => loadSettings(settingsClass) };
}
