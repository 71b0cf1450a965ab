import type { StepWriter } from "../steps/define.ts";
import { sessionWriter } from "./sessions.ts";

/** A run of raw dispatches, after which so many turns have passed. */
export interface Stretch {
  turns: number;
  emits: number;
}

/** The turns of one long session, each followed by a whole session of one turn. */
export function writeWear(profile: string, turns: number, writer: StepWriter) {
  const { templates, emits, longSession, longTurn, wholeSession } = sessionWriter(profile, "long-life", writer);
  // The last quarter is weighed in two halves. By then a cache of a thousand entries is full.
  const ends = [0.75, 0.875, 1].map((part) => Math.round(turns * part));
  const stretches: Stretch[] = [];
  for (let turn = 1; turn <= turns; turn++) {
    (turn % 2 ? longTurn : wholeSession)(turn);
    if (ends.includes(turn)) stretches.push({ turns: turn, emits: emits.length });
  }
  writer.emits(emits);
  return { profile, templates, stretches, longSession };
}
