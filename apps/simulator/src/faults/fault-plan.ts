import { UsageError } from '@sluice/platform/errors';
import { checkChoice, checkFields, checkList, checkNumber } from '../checks.js';
import { Random } from '../random.js';

export const FAULT_KINDS = [
  '500',
  '503',
  '429',
  '403',
  'challenge',
  'reset',
  'truncated',
  'html',
  'empty',
  'null',
  'shift',
  'hang',
  'endless',
] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

export interface FaultRule {
  kind: FaultKind;
  /** A regular expression, searched for in the path and query. Default: every request. */
  path?: string;
  /** Matching requests to let through first. Default: 0. */
  after?: number;
  /** Matching requests to spoil. Default: all. */
  times?: number;
}

export interface Faults {
  latencyMs?: number;
  /** Requests above this rate answer 403. Default: no limit. */
  requestsPerSecond?: number;
  /** The share of requests, from 0 to 1, that meet a seeded fault. */
  rate?: number;
  /** The faults that `rate` draws from. Default: all. */
  kinds?: FaultKind[];
  rules?: FaultRule[];
}

interface ArmedRule {
  kind: FaultKind;
  pattern: RegExp;
  after: number;
  times: number;
  seen: number;
}

function armRule(input: unknown): ArmedRule {
  const rule = checkFields('A fault rule', input, ['kind', 'path', 'after', 'times']);
  let pattern: RegExp;
  try {
    pattern = new RegExp((rule.path as string | undefined) ?? '');
  } catch (cause) {
    throw new UsageError('The path of a fault rule must be a regular expression', { cause });
  }
  return {
    kind: checkChoice('The kind of a fault', rule.kind, FAULT_KINDS),
    pattern,
    after: checkNumber('after', rule.after ?? 0, 0, Infinity),
    times: checkNumber('times', rule.times ?? Infinity, 0, Infinity),
    seen: 0,
  };
}

/** Decides which requests go wrong, and how. */
export class FaultPlan {
  readonly latencyMs: number;
  private readonly requestsPerSecond: number;
  private readonly rate: number;
  private readonly kinds: FaultKind[];
  private readonly rules: ArmedRule[];
  private readonly random: Random;
  private allowance = Infinity;
  private lastRequestMs = 0;

  constructor(input: Faults, seed: number) {
    const faults = checkFields('faults', input, ['latencyMs', 'requestsPerSecond', 'rate', 'kinds', 'rules']);
    this.latencyMs = checkNumber('latencyMs', faults.latencyMs ?? 0, 0, 600_000);
    this.requestsPerSecond = checkNumber(
      'requestsPerSecond',
      faults.requestsPerSecond ?? Infinity,
      0.001,
      Infinity,
    );
    this.rate = checkNumber('rate', faults.rate ?? 0, 0, 1);
    this.kinds = checkList('kinds', faults.kinds ?? FAULT_KINDS).map((kind) =>
      checkChoice('The kind of a fault', kind, FAULT_KINDS),
    );
    this.rules = checkList('rules', faults.rules ?? []).map(armRule);
    this.random = new Random(seed, 'faults');
  }

  faultFor(pathAndQuery: string, nowMs: number): FaultKind | undefined {
    if (this.isOverLimit(nowMs)) return '403';
    // A shift shows only against an earlier page; on a first page it would be a silent lie.
    const fits = (kind: FaultKind) => kind !== 'shift' || /[?&]page=(?!1(&|$))\d/.test(pathAndQuery);
    for (const rule of this.rules) {
      if (!fits(rule.kind) || !rule.pattern.test(pathAndQuery)) continue;
      const position = rule.seen++ - rule.after;
      if (position >= 0 && position < rule.times) return rule.kind;
    }
    return this.random.next() < this.rate ? this.random.pick(this.kinds.filter(fits)) : undefined;
  }

  /** A bucket that holds a second's requests and one more, so network jitter alone trips nothing. */
  private isOverLimit(nowMs: number): boolean {
    if (this.requestsPerSecond === Infinity) return false;
    const earned = ((nowMs - this.lastRequestMs) / 1000) * this.requestsPerSecond;
    this.allowance = Math.min(this.requestsPerSecond + 1, this.allowance + earned);
    this.lastRequestMs = nowMs;
    if (this.allowance < 1) return true;
    this.allowance--;
    return false;
  }
}
