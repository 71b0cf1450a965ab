import * as z from "zod";
import { strings } from "./shorthand.ts";
import { CONTENT_CLASSES } from "./vocabulary.ts";

const SETTINGS = [
  ...["cwd", "umask", "logging", "sys_path", "socket_timeout", "recursion_limit", "locale", "gc", "random_seed"],
  ...["limits", "priority", "event_loop_policy", "url_opener", "warnings", "tracing", "switch_interval"],
  ...["start_method", "stdout", "stderr"],
];
const PROCESS_NAME = new RegExp(`^((env|signal|patch):.+|${SETTINGS.join("|")})$`);
const PROCESS_NAMES = `env:NAME, signal:NAME, patch:MODULE.NAME, ${SETTINGS.join(", ")}`;

/** What a contract lets its plugin keep, send and change. */
export const allowSchema = z
  .strictObject({
    content: z.array(z.enum(CONTENT_CLASSES)).default([]),
    writes: strings.describe("Globs outside the profile's home, starting with home/, work/ or tmp/."),
    connections: strings.describe("HOST:PORT globs, `export` or `provider`. The harness answers for a host."),
    programs: strings.describe("Programs that the plugin may start."),
    native: z
      .array(z.string().min(1))
      .optional()
      .describe("Globs of native libraries that could connect unseen. The contract's author says that they do not."),
    changes: strings.describe("Hooks and middleware whose result or arguments the plugin may change."),
    data: strings.describe("What of Hermes's it may change: globs below a profile's home, or `state.db:TABLE`."),
    reads: strings.describe("Globs below another profile's home that it may read."),
    process: strings
      .refine((names) => names.every((name) => PROCESS_NAME.test(name)), `each is one of ${PROCESS_NAMES}`)
      .describe(`What it may change in Hermes's process: ${PROCESS_NAMES}. A NAME may be a glob.`),
  })
  .prefault({});
