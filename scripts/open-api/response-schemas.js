// Reads each route's answer from its controller's return type, so that the document cannot disagree with the code.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const ROUTE = /^(Get|Post|Put|Patch|Delete)\(/;
const { TypeFlags, SymbolFlags } = ts;

const decoratedWith = (node, pattern) =>
  ts.getDecorators(node)?.some(({ expression }) => pattern.test(expression.getText()));
const isFlagged = (type, flags) => (type.flags & flags) !== 0;
const isContract = (symbol) =>
  symbol?.declarations?.[0].getSourceFile().fileName.includes('/libs/contracts/');

/** Turns types into OpenAPI 3.0 schemas. The classes of `contracts` become components. */
class SchemaWriter {
  components = {};

  constructor(checker) {
    this.checker = checker;
  }

  schemaOf(type) {
    const { checker } = this;
    if (isFlagged(type, TypeFlags.Any | TypeFlags.Unknown)) return {};
    if (isFlagged(type, TypeFlags.Boolean)) return { type: 'boolean' };
    if (type.isUnion() || type.isLiteral()) return this.unionOf(type.isUnion() ? type.types : [type]);
    if (isFlagged(type, TypeFlags.StringLike)) return { type: 'string' };
    if (isFlagged(type, TypeFlags.NumberLike)) return { type: 'number' };
    if (isFlagged(type, TypeFlags.BooleanLike)) return { type: 'boolean' };
    if (isFlagged(type, TypeFlags.Null)) return { type: 'object', nullable: true, enum: [null] };
    if (type.symbol?.name === 'Date') return { type: 'string', format: 'date-time' };
    if (checker.isArrayLikeType(type))
      return { type: 'array', items: this.schemaOf(type.getNumberIndexType()) };
    const name = this.nameOf(type);
    if (!name) return this.objectOf(type);
    if (!(name in this.components)) {
      this.components[name] = {};
      this.components[name] = { ...this.describe(type.symbol), ...this.objectOf(type) };
    }
    return { $ref: `#/components/schemas/${name}` };
  }

  /** `Page<Run>` is `PageOfRun`. A type that is no class or interface of `contracts` has no name. */
  nameOf(type) {
    if (!(type.symbol?.flags & (SymbolFlags.Class | SymbolFlags.Interface)) || !isContract(type.symbol))
      return undefined;
    const parameters = type.target?.typeParameters?.length ?? 0;
    const given = parameters > 0 ? this.checker.getTypeArguments(type).slice(0, parameters) : [];
    const names = given.map((argument) => this.nameOf(argument) ?? argument.aliasSymbol?.name);
    return names.every(Boolean) ? [type.symbol.name, ...names].join('Of') : undefined;
  }

  unionOf(members) {
    const isNullable = members.some((member) => isFlagged(member, TypeFlags.Null));
    const present = members.filter((member) => !isFlagged(member, TypeFlags.Null | TypeFlags.Undefined));
    const choices = ['string', 'number'].flatMap((type) => {
      const values = present.filter((member) => member.isLiteral() && typeof member.value === type);
      return values.length > 0 ? { type, enum: values.map(({ value }) => value).sort() } : [];
    });
    const others = present.filter((member) => !member.isLiteral()).map((member) => this.schemaOf(member));
    const [first, ...rest] = new Map(
      [...choices, ...others].map((schema) => [JSON.stringify(schema), schema]),
    ).values();
    const head = isNullable ? this.nullable(first) : first;
    return rest.length > 0 ? { anyOf: [head, ...rest] } : head;
  }

  /** In OpenAPI 3.0 nothing may stand beside a `$ref`. */
  nullable(schema) {
    const own = schema.$ref ? this.components[schema.$ref.split('/').at(-1)] : schema;
    return { ...own, nullable: true, ...(own.enum && { enum: [...own.enum, null] }) };
  }

  objectOf(type) {
    const fields = this.checker.getPropertiesOfType(type);
    const required = fields.filter((field) => !this.mayBeAbsent(field)).map(({ name }) => name);
    const properties = fields.map((field) => {
      const schema = this.schemaOf(this.checker.getTypeOfSymbol(field));
      return [field.name, schema.$ref ? schema : { ...schema, ...this.describe(field) }];
    });
    const [index] = this.checker.getIndexInfosOfType(type);
    return {
      type: 'object',
      ...(fields.length > 0 && { properties: Object.fromEntries(properties) }),
      ...(required.length > 0 && { required }),
      ...(index && { additionalProperties: this.schemaOf(index.type) }),
    };
  }

  mayBeAbsent(field) {
    const type = this.checker.getTypeOfSymbol(field);
    const members = type.isUnion() ? type.types : [type];
    return (
      (field.flags & SymbolFlags.Optional) !== 0 ||
      members.some((member) => isFlagged(member, TypeFlags.Undefined))
    );
  }

  describe(symbol) {
    const description = ts.displayPartsToString(symbol.getDocumentationComment(this.checker));
    return description ? { description } : {};
  }
}

/** What a method answers in JSON: its result, or the body of the `Response<Body>` that it writes itself. */
function answerOf(method, checker) {
  const returned = checker.getAwaitedType(checker.getSignatureFromDeclaration(method).getReturnType());
  if (!isFlagged(returned, TypeFlags.VoidLike)) return returned;
  const body = method.parameters.find((parameter) => decoratedWith(parameter, /^Res\(/))?.type
    .typeArguments?.[0];
  return body && checker.getTypeFromTypeNode(body);
}

/** `answers` has a schema for each operation's id, unless it answers with no JSON. */
export function responseSchemas() {
  const { fileNames, options } = ts.getParsedCommandLineOfConfigFile(
    path.join(ROOT, 'tsconfig.json'),
    {},
    ts.sys,
  );
  const controllers = fileNames.filter((name) => name.endsWith('.controller.ts'));
  const program = ts.createProgram([...controllers, path.join(ROOT, 'libs/contracts/src/index.ts')], options);
  const checker = program.getTypeChecker();
  const writer = new SchemaWriter(checker);
  const answers = {};
  for (const controller of controllers
    .flatMap((name) => program.getSourceFile(name).statements)
    .filter(ts.isClassDeclaration)) {
    for (const method of controller.members.filter(
      (member) => ts.isMethodDeclaration(member) && decoratedWith(member, ROUTE),
    )) {
      const answer = answerOf(method, checker);
      if (answer) answers[`${controller.name.text}_${method.name.text}`] = writer.schemaOf(answer);
    }
  }
  const contracts = checker.getSymbolAtLocation(
    program.getSourceFile(path.join(ROOT, 'libs/contracts/src/index.ts')),
  );
  const problem = writer.schemaOf(
    checker.getDeclaredTypeOfSymbol(checker.tryGetMemberInModuleExports('Problem', contracts)),
  );
  return {
    answers,
    problem,
    components: Object.fromEntries(Object.entries(writer.components).sort(([a], [b]) => (a < b ? -1 : 1))),
  };
}
