import type { Blame, Gap } from "./gap.ts";

/** A line of the plugin's code. `file` is relative to its folder, or to where its package is installed. */
export interface SourceLine {
  file: string;
  line: number;
  /** The function that holds it. */
  name?: string;
  /** The code that ends with this line: the line alone, or with the condition that leads to it. */
  code?: string[];
}

/** Where in the plugin's code something was seen. */
export interface Site {
  /**
   * `acted`: it wrote, connected or started something there. `reached`: the last line to run for the first time.
   * `left`: a handler or an early return that first ran for a lost event. `slowest`: the line that took most of the time.
   * `named`, `prints`, `logs`, `locates` and `holds` were found in the source, as one of at most two lines that ran and do that.
   * `registered` and `defined`: no more is known than the item or the callback.
   */
  kind:
    | "raised"
    | "returned"
    | "acted"
    | "reached"
    | "left"
    | "slowest"
    | "holds"
    | "named"
    | "prints"
    | "logs"
    | "locates"
    | "registered"
    | "defined";
  /** The plugin's own frames, outermost first. */
  frames: SourceLine[];
}

/** What one scenario on one pin shows of a problem. Counts and events are those of the first seed that failed. */
export interface ProblemPlace {
  pin: string;
  scenario: string;
  seeds: number[];
  checks: string[];
  replay?: string;
  count: number;
  /** Past a limit, only the finding's gaps list them. */
  events: { name: string; seen: string }[];
}

export type Leak = NonNullable<Gap["leak"]> & {
  contentClass: string;
  /** The files, streams or hosts that got it. */
  places: string[];
};

/** The failures that have one cause, across scenarios, pins and seeds. */
export interface Problem {
  check: string;
  /** The other checks that fail because this one does. */
  also: string[];
  blame: Blame;
  expected: string;
  /** Each different thing that was seen, the commonest first. */
  seen: { text: string; count: number }[];
  /** What the gaps are about, and their circumstances. Unlike `seen`, these are the same in every run. */
  on: string[];
  causes: string[];
  leaks: Leak[];
  /** What was seen besides the leaks, if there are any. */
  besides?: string[];
  /** What the failing calls have in common, and the others lack. */
  pattern?: string;
  /** The commonest first. */
  sites: Site[];
  remedy: string;
  /** The entry of a contract or a pins.yaml that would allow it. */
  declare?: object;
  replay?: string;
  places: ProblemPlace[];
}
