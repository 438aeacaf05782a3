import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const BIN = fileURLToPath(new URL('../../bin/sluice.js', import.meta.url));

// Nothing of the developer's own set-up may reach a test, least of all a real DATABASE_URL.
const inherited = Object.fromEntries(
  ['PATH', 'HOME', 'TMPDIR', 'SystemRoot'].flatMap((name) =>
    process.env[name] ? [[name, process.env[name]]] : [],
  ),
);

/** Starts the built `sluice` command. `stdout` and `stderr` grow as it prints. */
export function spawnSluice(args, { env = {}, input, cwd, bin = BIN } = {}) {
  const child = spawn(process.execPath, [bin, ...args], { env: { ...inherited, ...env }, cwd });
  const running = { child, stdout: '', stderr: '', code: undefined };
  child.stdout.setEncoding('utf8').on('data', (text) => (running.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (running.stderr += text));
  child.stdin.on('error', () => undefined).end(input);
  running.exited = once(child, 'close').then(([code, signal]) =>
    Object.assign(running, { code: code ?? signal }),
  );
  running.stop = (signal = 'SIGTERM') => (child.kill(signal), running.exited);
  return running;
}

/** Runs `sluice` to its end, and gives `{ code, stdout, stderr }`. */
export const sluice = (args, options) => spawnSluice(args, options).exited;
