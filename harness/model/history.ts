import { derived } from "../base/derived.ts";
import type { Resources } from "./protocol/host.ts";
import type { DriverEvents } from "./protocol/index.ts";
import type { RaceEvents } from "./race-events.ts";
import type { ApiFormat, Usage } from "./vocabulary.ts";

/**
 * What happened in one execution, in causal order. A `plugin` is `subject` or a companion's name. A `profile` is the
 * one whose home `get_hermes_home()` gave at that moment. Paths inside the box are box paths; others are absolute.
 */
export type HistoryEvent = { [K in keyof Events]: { type: K } & Stamp & Events[K] }[keyof Events];
export type EventOf<K extends keyof Events> = Extract<HistoryEvent, { type: K }>;
export type UnstampedEvent = { [K in keyof Events]: { type: K; atMs?: number } & Events[K] }[keyof Events];

export interface Stamp {
  /** The index in the history. */
  seq: number;
  /** Since the epoch. */
  atMs: number;
  /** Which process of the scenario, from 1. */
  process: number;
}

/** The driver's events, and those that the harness adds. */
export interface Events extends DriverEvents, RaceEvents {
  "step-start": { step: string };
  /**
   * `unsupported`: this host or pin cannot perform it. `idle`: there was nothing to hold or to break. `shortened`: the
   * callbacks are too slow for all of its dispatches.
   */
  "step-end": {
    step: string;
    outcome: "done" | "idle" | "unsupported" | "shortened" | "failed" | "timeout";
    detail?: string;
  };
  /** Taken after the first load, around each reload and unload, and before an orderly exit. */
  resources: Resources & {
    moment: "loaded" | "before-reload" | "reloaded" | "unloaded" | "ending";
    /** The contract's health files at that moment. */
    health: { path: string; text: string }[];
  };
  command: { step: string; reply: string | null; error: string | null };
  /** `asked`: the scenario ended it this way. Otherwise it died, or was killed for a hang or at a limit. */
  exit: {
    how: "orderly" | "entry" | "kill" | "died" | "hung" | "overran";
    asked: boolean;
    code: number | null;
    strays: number;
    detail?: string;
  };
  wire: WireExchange;
}

/** One HTTP exchange with the harness's endpoint, placed in the history when its request has been read. */
export interface WireExchange {
  /**
   * `scripted` got a turn's reply; `auxiliary` carried no tools; `unscripted` had tools and no reply left; `probe` asked
   * for models or metadata; `export` is anything else that was posted, OTLP included; `oversize` was too large to take;
   * `refused` is one that a real provider would refuse.
   */
  kind: "scripted" | "auxiliary" | "unscripted" | "probe" | "export" | "oversize" | "refused";
  /** The HOST:PORT that the harness answered for. Its kind is then `export`. */
  host?: string;
  method: string;
  path: string;
  headers: Record<string, string>;
  /** UTF-8 text, except for an export, which is base64. */
  body: string;
  api?: ApiFormat;
  streamed?: boolean;
  turn?: string;
  reply?: string;
  httpStatus: number;
  /** What the reply reported. A bucket that the format cannot carry is 0. */
  usage: Usage | null;
  /** What the provider charges for that usage, at the prices in its model list. */
  costUsd?: number;
  /** Why it was refused, and the tool whose definition is at fault. */
  refusal?: { reason: string; tool?: string };
  /** The tool results in the request, by call id. */
  toolResults?: Record<string, string>;
  responseBody: string;
}

const indexOf = derived((_: readonly HistoryEvent[]) => ({ length: 0, byType: new Map<string, HistoryEvent[]>() }));

/** A history only grows, and all the checks ask for parts of it, so it is sorted by type once. */
export function eventsOf<K extends keyof Events>(history: readonly HistoryEvent[], type: K): EventOf<K>[] {
  const index = indexOf(history);
  for (; index.length < history.length; index.length++) {
    const event = history[index.length] as HistoryEvent;
    const others = index.byType.get(event.type);
    if (others) others.push(event);
    else index.byType.set(event.type, [event]);
  }
  return (index.byType.get(type)?.slice() ?? []) as EventOf<K>[];
}
