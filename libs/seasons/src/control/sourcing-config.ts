import {
  InvalidInputError,
  isRecord,
  parseRequest,
  type Provider,
  PROVIDERS,
  type Sport,
  SPORTS,
  type Tier,
  TierDelays,
} from '@sluice/contracts';
import { Env, type Environment, loadSettings } from '@sluice/platform/config';
import { describeError, UsageError } from '@sluice/platform/errors';
import { decodeFile } from '@sluice/platform/files';
import { IsBoolean, IsNumber, IsOptional, IsString, Max, Min } from 'class-validator';
import { readFileSync, statSync } from 'node:fs';
import { parse as parseYaml } from 'yaml';

const ROOT = 'HistoricalSourcing';
const MAX_FILE_BYTES = 100_000;
const BUILT_IN_DELAYS = { season: 0, venue: 30, teamSeason: 60, athleteSeason: 240 };

export class SourcingSettings {
  @Env('SLUICE_CONFIG')
  @IsOptional()
  @IsString()
  configFile?: string;

  @Env('ENABLE_DEPENDENCY_REQUESTS')
  @IsBoolean()
  enableDependencyRequests: boolean = true;

  @Env('RESOURCE_INDEX_RETENTION_DAYS')
  @IsNumber()
  @Min(0)
  @Max(36_500)
  retentionDays: number = 30;

  /** How long a run with work left may stand still before it is reported. */
  @Env('SLUICE_STALL_MINUTES')
  @IsNumber()
  @Min(0.01)
  @Max(525_600)
  stallMinutes: number = 15;
}

type Entry = [path: string[], value: unknown];

const sameName = (a: string, b = '') => a.toLowerCase() === b.toLowerCase();
const splitKey = (key: string) => key.split(/__|[.:]/);

function flatten(value: unknown, path: string[]): Entry[] {
  if (!isRecord(value) || path.length > 5) return [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) => flatten(inner, [...path, ...splitKey(key)]));
}

function fileEntries(file: string): Entry[] {
  try {
    if (statSync(file).size > MAX_FILE_BYTES) throw new Error('it is over 100 KB');
    // YAML reads JSON too, but not its tabs, the comments that editors allow, or what pasting adds.
    const text = decodeFile(readFileSync(file))
      .replace(/\r\n?/g, '\n')
      .replaceAll('\u00A0', ' ')
      .replace(/^[ \t]*(?:\/\/|```).*$/gm, '')
      .replaceAll('\t', '  ');
    const content: unknown = parseYaml(text) ?? {};
    if (!isRecord(content)) throw new Error('it must hold a JSON or YAML object');
    const entries = flatten(content, []);
    // Other programs' sections may share the file, but one with none of ours has a misspelt name.
    if (entries.length > 0 && !entries.some(([path]) => sameName(ROOT, path[0])))
      throw new Error(`it has no key ${ROOT}`);
    return entries;
  } catch (error) {
    throw new UsageError(`Cannot read SLUICE_CONFIG (${file}): ${describeError(error)}`);
  }
}

function choice<T extends string>(allowed: readonly T[], given: string | undefined): T {
  const match = allowed.find((name) => sameName(name, given));
  if (!match) throw InvalidInputError.of(`"${given ?? ''}"`, `must be one of: ${allowed.join(', ')}`);
  return match;
}

/** The default tier delays for each sport and provider: built in, then the file, then the environment. */
export class DefaultTierDelays {
  private readonly configured = new Map<string, TierDelays>();

  constructor(env: Environment = process.env) {
    const { configFile } = loadSettings(SourcingSettings, env);
    const fromEnv = Object.entries(env).flatMap(([name, value]): Entry[] =>
      value ? [[splitKey(name), value]] : [],
    );
    for (const [path, value] of [...(configFile ? fileEntries(configFile) : []), ...fromEnv]) {
      if (sameName(ROOT, path[0])) this.set(path, value);
    }
  }

  /** An optional tier with no delay of its own takes that of the tier that it goes with. */
  for(sport: Sport, provider: Provider, requested: TierDelays = {}): Record<Tier, number> {
    const given = [this.configured.get(`${sport}.${provider}`) ?? {}, requested].flatMap((delays) =>
      Object.entries(delays).filter(([, minutes]) => typeof minutes === 'number'),
    );
    const delays = { ...BUILT_IN_DELAYS, ...Object.fromEntries(given) } as typeof BUILT_IN_DELAYS;
    const { teamSeason, athleteSeason } = delays;
    const optional = { coachSeason: teamSeason, groupSeason: teamSeason, ranking: teamSeason };
    return { ...optional, playerGameStatistics: athleteSeason, ...delays };
  }

  private set(path: string[], value: unknown): void {
    try {
      const [, section, sport, provider, ...tier] = path;
      choice(['DefaultTierDelays'], section);
      const key = `${choice(SPORTS, sport)}.${choice(PROVIDERS, provider)}`;
      const delay = parseRequest(TierDelays, { [tier.join('.')]: value }, { valuesAreText: true });
      this.configured.set(key, { ...this.configured.get(key), ...delay });
    } catch (error) {
      throw new UsageError(`${path.join('.')}: ${describeError(error)}`);
    }
  }
}
