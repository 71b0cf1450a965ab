import * as z from "zod";
import { anyMap, named, type Topic, text, texts } from "./define.ts";

/** A place in the plugin's own code. `file` is relative to the plugin's folder or, for a package, to site-packages. */
export const frame = named("Frame", { file: text, line: z.int(), name: text });
export type Frame = z.infer<typeof frame>;
/** Outermost first. A deep stack keeps its first frame and its last seven. */
export const frames = z.array(frame);

export const callbacks = {
  events: {
    /** Hermes asked its dispatcher for a hook or middleware. It builds most payloads only if some plugin listens. */
    dispatch: {
      id: text,
      hook: text,
      profile: text,
      thread: text,
      /** One entry per registered callback, in order. */
      listeners: texts,
      /** Argument names. The dispatcher may add more, which only `enter` shows. */
      names: texts,
      /** Ids, names, statuses, numbers and booleans as sent, and `usage`. Never content. */
      values: anyMap,
      /** Canaries by the argument that holds them. */
      canaries: z.record(text, texts),
      /** UTF-8 size of `result`, `output` and, as compact JSON, `args`. */
      bytes: z.record(text, z.int()),
      /** The script's id, for a raw emit. */
      emit: text.optional(),
    },
    "dispatch-end": { dispatch: text },
    /** `names` are the arguments that the callback received. */
    enter: { id: text, dispatch: text, plugin: text, profile: text, thread: text, names: texts },
    leave: {
      enter: text,
      /** `awaitable`: it returned a coroutine, whose body has run only if an `awaited` event follows. */
      outcome: z.enum(["returned", "raised", "awaitable"]),
      /** The repr of a result other than None, or the error. */
      detail: text.optional(),
      /** Arguments that differ after the call. */
      mutated: texts,
      /** Both leave out a hold, and a middleware's `next_call`. */
      wallMs: z.number(),
      cpuMs: z.number(),
      /** The traceback if it raised. Otherwise the line at which it returned, except in a burst. */
      frames: frames.optional(),
    },
    awaited: {
      enter: text,
      outcome: z.enum(["returned", "raised"]),
      detail: text.optional(),
      frames: frames.optional(),
    },
    /** The plugin has just registered something. `defined` is where a hook's or middleware's callback begins. */
    "register-place": { kind: text, name: text, frames, defined: frame.optional() },
    /** One of the plugin's own files was imported. `lines` are those that can run: each statement's first. */
    source: { file: text, lines: z.array(z.int()) },
    /** The lines, by file, that have run for the first time in this process since the last such event. */
    lines: {
      ran: z.record(text, z.array(z.int())),
      /** The one of them after which it took longest to reach a new line. */
      slowest: named("SlowLine", { file: text, line: z.int(), ms: z.int() }).optional(),
    },
  },
} satisfies Topic;
