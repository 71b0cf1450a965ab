import type { Ending, Leg } from "./protocol/races.ts";

/** The `emit` of every dispatch that a race makes begins so. */
export const RACED = "race-";

export const RIVALS = ["session", "call", "first-use", "threads", "reload", "unload", "own"] as const;
/** What a callback is raced against. */
export type Rival = (typeof RIVALS)[number];

/** The events that a `race` step adds to the history. */
export interface RaceEvents {
  /** One forced order. `parties` has the dispatches of each, by their `emit`. */
  race: {
    step: string;
    parties: Record<string, string[]>;
    /** What each party calls, as KIND:NAME, if that is a tool or a command. */
    calls?: Record<string, string>;
    legs: Leg[];
    deadlock: Ending["deadlock"];
  };
  /** A call of a tool or a slash command has been made. `call` is its place in the step's list. */
  "race-call": { step: string; emit: string; on: string; call: number; answer: string };
  /** `limit`: the step ended there, with orders left to try. */
  "race-end": { step: string; limit?: string };
}

/** `file:line`, of a visit. */
export const lineOf = (visit: string): string => visit.replace(/#\d$/, "");
