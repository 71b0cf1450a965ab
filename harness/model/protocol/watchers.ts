import * as z from "zod";
import { frames } from "./callbacks.ts";
import { type Topic, text } from "./define.ts";

/** The callback that was running, and the plugin's own frames. A burst leaves the frames out. */
const origin = { enter: text.optional(), frames: frames.optional() };

export const watchers = {
  events: {
    /** The process is watched for all the events below. The first release saw imports, writes and connections alone. */
    watching: {},
    /** An import made by the plugin's own code failed, whether or not it caught the error. */
    "import-failed": { module: text, error: text, ofHermes: z.boolean(), ...origin },
    /** The plugin then imported the same names from another module. */
    "import-recovered": { module: text },
    /**
     * The plugin's code, or a thread that it started, touched something. Stats are seen for spill files only, and reads
     * for those and, with several profiles, for the homes.
     */
    access: {
      action: z.enum(["write", "read", "stat", "spawn"]),
      target: text,
      /** What a write does to a file that is already there. */
      harm: z.enum(["remove", "replace", "mode"]).optional(),
      /** The function of Hermes's that the plugin did it through. */
      via: text.optional(),
      ...origin,
    },
    /** Hermes wrote a file in the box, or named a temporary one to a program, and not because the plugin asked it to. */
    "hermes-write": { target: text },
    /** `target` is HOST:PORT, a socket path, or `harness`. One that is not refused ends at the harness. */
    connect: { target: text, bySubject: z.boolean(), refused: z.boolean(), ...origin },
    /** One of the plugin's, or of its dependencies', that was loaded and can look up a host. */
    "native-library": { name: text },
    /** Something that the plugin kept or sent, and that the box will not show at the end. */
    copy: {
      of: z.enum(["file", "statement", "attribute", "arguments", "environment", "input", "datagram", "syslog", "log"]),
      /** The file, database, program or address. */
      target: text,
      /** Base64 of zlib. It is left out past the limit. */
      data: text.optional(),
      /** Of a file. */
      mode: z.int().optional(),
      ...origin,
    },
    /** The plugin prepared a statement that changes a table, whether or not any row fits it. */
    "table-change": { database: text, table: text, verb: text, ...origin },
    /** `what` is a name as `allow.process` takes it. */
    "process-change": { what: text, ...origin },
    /** Both are named as a snapshot of resources names them. */
    "thread-start": { name: text, ...origin },
    "handler-add": { name: text, ...origin },
  },
} satisfies Topic;
