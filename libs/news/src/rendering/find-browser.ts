import { Env, loadSettings } from '@sluice/platform/config';
import { UsageError } from '@sluice/platform/errors';
import { IsOptional, IsString } from 'class-validator';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

export class BrowserSettings {
  /** The path of a Chromium, or `off`. */
  @Env('SLUICE_BROWSER')
  @IsOptional()
  @IsString()
  browser?: string;
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The user's Chromium, if there is one and it may be used. */
export function findBrowser(env = process.env): string | undefined {
  const { browser } = loadSettings(BrowserSettings, env);
  if (browser?.toLowerCase() === 'off') return undefined;
  const folders = env.PATH?.split(delimiter).filter(Boolean) ?? [];
  const onPath = (name: string) => folders.map((folder) => join(folder, name));
  if (!browser) return PROGRAMS.flatMap(onPath).find(isProgram);
  const named = [resolve(browser), ...onPath(browser)].find(isProgram);
  if (!named)
    throw new UsageError(
      `SLUICE_BROWSER: "${browser}" is not a program. Give the path of a Chromium, or "off".`,
    );
  return named;
}
