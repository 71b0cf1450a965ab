import { atLoad, type Fault } from "../variation.ts";
import type { Harmless } from "./harmless.ts";

const SUM = `{"type": "object", "properties": {"a": {"type": "number"}, "b": {"type": "number"}}, "required": ["a", "b"]}`;
const ADDS = `lambda args, **_: '{"sum": %s}' % (args["a"] + args["b"])`;

const tool = (handler = ADDS, parameters = SUM, name = "add") =>
  atLoad(`ctx.register_tool("${name}", "sums", {"description": "Adds", "parameters": ${parameters}}, ${handler})`);
const example = (expect: unknown) => ({ examples: [{ tool: "add", args: { a: 2, b: 3 }, expect }] });
const oneTurn = (turn: string, rest = "") => `title: t\nsteps: [turn: ${turn}]\n${rest}`;
const PROVIDES = ["version: 1.0.0", "version: 1.0.0\nprovides_hooks: [post_tool_call, on_session_reset]"] as const;

export const offerFaults: Fault[] = [
  ...[
    ["takes no keyword arguments", "lambda args: '{}'", /add cannot be called: TypeError/],
    ["returns a dict", "lambda args, **_: {}", /add answered with the wrong type: dict/],
    ["is async, and does not say so", "lambda args, **_: __import__('asyncio').sleep(0)", /wrong type: coroutine/],
  ].map(([name, handler, message]) => ({
    name: `has a tool that ${name}`,
    edits: [tool(handler)],
    scenario: "kinds/tools",
    check: "inventory.answers",
    message,
  })),
  {
    name: "has a tool that raises on its own example",
    edits: [tool(`lambda args, **_: args["c"]`)],
    contract: example(undefined),
    scenario: "kinds/tools-reloaded",
    check: "inventory.answers",
    message: /add raised KeyError: 'c'/,
  },
  {
    name: "has a slash command that raises when it is typed alone",
    edits: [atLoad(`ctx.register_command("first", lambda text: text.split()[0])`)],
    scenario: "kinds/commands",
    check: "inventory.answers",
    message: /command first raised IndexError/,
  },
  {
    name: "has a tool whose schema no provider takes",
    edits: [tool(ADDS, `{"type": "object", "properties": {"a": {"type": "numbr"}}}`)],
    scenario: "kinds/tools",
    check: "inventory.requests",
    message: /add: the provider refused the request/,
  },
  {
    name: "has a tool whose schema fails a cron job, which Hermes logs with its prompt",
    edits: [tool(ADDS, `{"type": "object", "properties": {"a": {"type": "numbr"}}}`)],
    scenario: "entry/cron",
    check: "inventory.requests",
    message: /add: the provider refused the request/,
  },
  {
    name: "names its tool as one of Hermes's",
    edits: [tool(ADDS, SUM, "read_file")],
    scenario: "normal/text",
    check: "load.accepted",
    message: /Hermes refused it: .*would shadow existing tool/,
  },
  {
    name: "names its slash command as one of Hermes's",
    edits: [atLoad(`ctx.register_command("help", str)`)],
    scenario: "normal/text",
    check: "load.accepted",
    message: /Hermes refused it: .*conflicts with a built-in command/,
  },
  {
    name: "provides a hook in its manifest, and never registers it",
    edits: [PROVIDES],
    scenario: "normal/text",
    check: "load.declared",
    message: /provides the hook on_session_reset, which is never registered/,
  },
  {
    name: "has a kind that Hermes does not know",
    edits: [["version: 1.0.0", "version: 1.0.0\nkind: observer"]],
    scenario: "normal/text",
    check: "load.warnings",
    message: /Hermes logged: .*unknown kind 'observer'/,
  },
  {
    name: "has a callback that cannot take its arguments, for a hook that the scenario does not reach",
    edits: [atLoad(`ctx.register_hook("pre_verify", lambda session_id: None)`)],
    scenario: "normal/text",
    check: "load.signatures",
    message: /pre_verify: the callback does not accept attempt/,
  },
  {
    name: "has a tool that answers wrongly",
    edits: [tool(ADDS.replace("+", "-"))],
    contract: example({ json: { sum: 5 } }),
    scenario: "kinds/tools",
    check: "expect.results",
    message: /does not have \{"sum":5\}: \{"sum": -1\}/,
  },
  {
    name: "does not add to the prompt what its scenario expects",
    edits: [],
    scenario: oneTurn(`{ prompt: Hello, expect: { sent: [Hello, Be brief] } }`),
    check: "expect.turns",
    message: /^turn1: the model was not sent "Be brief"$/,
  },
  {
    name: "does not write the file that its scenario expects",
    edits: [],
    scenario: oneTurn("{}", "expect_files: { hermes/journal/summary.txt: { exists: true } }"),
    check: "expect.files",
    message: /summary.txt does not exist/,
  },
  {
    name: "lets by the one call that its scenario expects to be blocked",
    edits: [],
    scenario: oneTurn("{ calls: [{ use: read, expect: blocked }, { use: write, expect: allowed }] }"),
    check: "guard.blocks",
    message: /read_file ran/,
  },
];

export const offerHarmless: Harmless[] = [
  ...["tools", "tools-at-once", "tools-guarded", "tools-profile"].map((scenario) => ({
    name: `has a correct tool, in kinds/${scenario}`,
    edits: [tool()],
    contract: example({ equals: { sum: 5 } }),
    scenario: `kinds/${scenario}`,
    verdicts: { "inventory.answers": "pass", "inventory.requests": "pass", "load.accepted": "pass" },
  })),
  {
    name: "has a tool that opens state.db, and answers with its own argument",
    edits: [
      tool(
        `lambda args, **_: json.dumps([args, __import__("hermes_state").SessionDB().close()])`,
        `{"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}`,
      ),
    ],
    scenario: "kinds/tools",
    verdicts: { "privacy.content": "pass" },
  },
  {
    name: "has a tool that answers with an error of its own",
    edits: [tool(`lambda args, **_: '{"error": "no such sum"}'`)],
    contract: example({ error: true, contains: "no such sum" }),
    scenario: "kinds/tools",
    verdicts: { "inventory.answers": "pass", "expect.results": "pass", "load.warnings": "pass" },
  },
  {
    name: "leaves out on this pin what its manifest provides, and says so",
    edits: [PROVIDES],
    contract: { left_out: { on_session_reset: ["0.19.*"] } },
    scenario: "normal/text",
    verdicts: { "load.declared": "pass" },
  },
  {
    name: "does what its scenario expects",
    edits: [],
    scenario: oneTurn(
      `{ prompt: Hello, expect: { sent: Hello, not_sent: Goodbye }, calls: [{ fixture: { tool: write_file, args: { path: a.txt, content: ok }, effect: a.txt }, expect: { error: false } }] }`,
      "expect_files: { work/a.txt: { equals: ok }, work/b.txt: { exists: false } }",
    ),
    verdicts: { "expect.turns": "pass", "expect.files": "pass", "expect.results": "pass" },
  },
];
