import type { Limitation } from "./limitation.ts";
import type { PinResult, RunResult } from "./result.ts";

/** Worst first. */
export const PLUGIN_OUTCOMES = [
  "broken",
  "inconclusive",
  "not-installed",
  "fixed",
  "still-fails",
  "unchanged",
] as const;

/** What a new pin does to one plugin. */
export interface PluginEffect {
  plugin: string;
  outcome: (typeof PLUGIN_OUTCOMES)[number];
  why: string[];
  /** Its status on the old pin and on the new, where it ran. */
  before?: PinResult["status"];
  after?: PinResult["status"];
  /** Its run, relative to the output folder. */
  folder?: string;
}

/** What `pins certify` found and wrote. */
export interface Certification {
  /** The new pin with no plugin, under its new entry. */
  result: RunResult;
  /** The same with the reference observer. */
  observer: RunResult;
  /** The scenarios and checks that ran, and that the old pin's baseline lacks. */
  uncompared: string[];
  /** The limitations that only the old pin has, and those that only the new one has. */
  fixed: string[];
  added: Limitation[];
  plugins?: PluginEffect[];
  shard?: { index: number; count: number };
}
