// Finds every `.query(…)` in the source, with its SQL and the keys of its row type.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { ROOT } from '../support/cli.js';

function sourceProgram() {
  const config = ts.getParsedCommandLineOfConfigFile(path.join(ROOT, 'tsconfig.json'), {}, ts.sys);
  return { files: config.fileNames, program: ts.createProgram(config.fileNames, config.options) };
}

function queryCalls(node, found = []) {
  if (ts.isCallExpression(node) && node.expression.name?.text === 'query' && node.arguments.length > 0)
    found.push(node);
  ts.forEachChild(node, (child) => void queryCalls(child, found));
  return found;
}

/** Evaluates expressions at the top level of a built module. One that needs a function's arguments gives undefined. */
async function evaluateIn(file, expressions) {
  const built = path.join(ROOT, 'dist', path.relative(ROOT, file)).replace(/\.ts$/, '.js');
  const probe = built.replace(/\.js$/, '.probe.js');
  const readers = expressions.map((text) => `() => { try { return ${text}; } catch { return undefined; } }`);
  const added = ts.transpile(`export const probes = [${readers}];`, { target: 'ESNext', module: 'ESNext' });
  writeFileSync(probe, `${readFileSync(built, 'utf8')}\n${added}`);
  try {
    return (await import(pathToFileURL(probe).href)).probes.map((read) => read());
  } finally {
    rmSync(probe);
  }
}

export async function findStatements() {
  const { files, program } = sourceProgram();
  const checker = program.getTypeChecker();
  const statements = [];
  for (const file of files) {
    const source = program.getSourceFile(file);
    const calls = queryCalls(source);
    if (calls.length === 0) continue;
    const texts = await evaluateIn(
      file,
      calls.map((call) => call.arguments[0].getText()),
    );
    for (const [index, call] of calls.entries()) {
      const row = checker.getAwaitedType(checker.getTypeAtLocation(call))?.getNumberIndexType();
      statements.push({
        place: `${path.relative(ROOT, file)}:${source.getLineAndCharacterOfPosition(call.getStart()).line + 1}`,
        text: typeof texts[index] === 'string' ? texts[index] : undefined,
        keys: (row?.getProperties() ?? [])
          .filter(({ flags }) => !(flags & ts.SymbolFlags.Optional))
          .map(({ name }) => name),
      });
    }
  }
  return statements;
}

/** Has the server plan a statement without running it, and gives the names of its result's columns. */
export function describeStatement(client, text) {
  return new Promise((resolve, reject) => {
    let columns = [];
    client.query({
      submit(connection) {
        connection.stream.cork();
        connection.parse({ text });
        connection.describe({ type: 'S' });
        connection.sync();
        connection.stream.uncork();
      },
      handleRowDescription: ({ fields }) => (columns = fields.map(({ name }) => name)),
      handleError: reject,
      handleReadyForQuery: () => resolve(columns),
    });
  });
}
