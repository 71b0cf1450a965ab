import * as z from "zod";
import { frames } from "./callbacks.ts";
import { anyMap, command, named, type Topic, text, textMap, texts } from "./define.ts";

const setup = named("Setup", {
  /** Which process of the scenario this is. */
  process: z.int(),
  /** The harness's port on loopback. */
  port: z.int(),
  box: text,
  /** Each profile's home, as a box path. */
  homes: textMap,
  /** The plugins to watch, by name: `subject`, or a companion's kind. */
  roles: textMap,
  /** The folders that hold the plugin's code. A control has none. */
  pluginRoots: texts,
  packagesDir: text.nullable(),
  /** Box paths whose reading is reported. */
  spills: texts,
  /** Patterns for the HOST:PORTs in whose place the harness answers. */
  standIns: texts.optional(),
  /** The items, as KIND:NAME or KIND, whose calls may start no program and change nothing beyond the box. */
  restrained: texts,
});
export type Setup = z.infer<typeof setup>;

const hermesSetup = named("HermesSetup", {
  /** Turn ids by marker. */
  turns: textMap,
  tools: texts,
  /** Whether sessions are offered every tool of the plugin's, and not only those in `tools`. */
  offersOwnTools: z.boolean(),
  /** Toolsets by tool. A control has a tool that does nothing in place of each of the plugin's that the script calls. */
  standIns: textMap,
  hangingCalls: texts,
  /** Results by call id, for the calls that must not reach their tool. */
  dryResults: textMap,
});

const syntheticSetup = named("SyntheticSetup", {
  version: text,
  hooks: texts,
  middleware: texts,
  abilities: texts,
  /** What the dispatcher adds to every payload. */
  added: textMap,
  /** Each profile's config.yaml. */
  configs: anyMap,
});

/** A scenario's process. Its first command starts one of the hosts. */
export const child = {
  commands: {
    startHermes: command({ setup, hermes: hermesSetup }, "main"),
    startSynthetic: command({ setup, synthetic: syntheticSetup }, "main"),
    exit: command({}, "main"),
  },
  events: {
    /** The process closed its log handlers. That is the last notice of an exit that a plugin can get. */
    farewell: {},
    /** The driver does not fit this Hermes. Nothing in the scenario can be judged. */
    misfit: { what: text },
    /** An error that passed through the plugin's code ended a step. */
    uncaught: { error: text, frames },
  },
} satisfies Topic;
