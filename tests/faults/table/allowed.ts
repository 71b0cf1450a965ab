// Plugins that change what Hermes does, as their contracts allow, and their faulty twins.
import { MIDDLEWARE } from "../../../harness/model/hermes.ts";
import { atLoad, type Fault, inHook } from "../variation.ts";
import type { Harmless } from "./harmless.ts";

const STATUS = {
  ledgers: [
    {
      format: "jsonl",
      path: "lines/calls.jsonl*",
      records: [{ event: "tool.end", fields: { session: "session", call: "call", status: "status" } }],
    },
  ],
};

/** The plugin `lines`, which also records each call's status, with one more callback that may change things. */
function changes(hook: string, callback: string, status = `event.get("status")`) {
  const register = MIDDLEWARE.includes(hook) ? "register_middleware" : "register_hook";
  return {
    plugin: "lines",
    edits: [
      atLoad(`ctx.${register}("${hook}", ${callback})`),
      [`"tool": event.get("tool_name")`, `"status": ${status}`],
    ],
    contract: { ...STATUS, allow: { changes: [hook] } },
  } satisfies Partial<Harmless>;
}

const ANSWERS = `lambda next_call, tool_name, args, **_: "{}" if tool_name == "search_files" else next_call(args)`;
const BLOCKS_WRITES = `lambda tool_name, **_: BLOCK if tool_name == "write_file" else None`;
const AGENT_CALLS = [
  { tool: "memory", args: { action: "add", target: "memory", content: "a note" } },
  { tool: "delegate_task", args: { goal: "a task" } },
  { tool: "todo", args: { todos: [] } },
];
const guards = (tools: string[]) =>
  ({
    plugin: "lines",
    edits: [inHook("pre_tool_call", `if event["tool_name"] in ${JSON.stringify(tools)}:\n    return BLOCK`)],
    contract: { guard: { blocks: AGENT_CALLS.slice(0, 2), allows: AGENT_CALLS.slice(2) } },
  }) satisfies Partial<Harmless>;

export const allowedHarmless: Harmless[] = [
  {
    name: "cuts the results that a script gets, so that the script fails",
    ...changes("transform_tool_result", "lambda result, **_: result[:20]"),
    scenario: "life/nested",
    verdicts: { "claims.status": "pass" },
  },
  {
    name: "answers a call that would have failed in place of its tool",
    ...changes("tool_execution", ANSWERS),
    scenario: "{ title: A search, steps: [turn: { calls: [failing] }] }",
    verdicts: { "claims.status": "pass" },
  },
  {
    name: "answers calls of a batch in place of their tool",
    ...changes("tool_execution", ANSWERS),
    scenario: "tools/common",
    verdicts: { "delivery.emitted": "pass", "delivery.recorded": "pass" },
  },
  {
    name: "blocks every write, after another guard has hung as before",
    ...changes("pre_tool_call", BLOCKS_WRITES),
    scenario: "blocked/hung-guard",
    verdicts: { "guard.recovers": "skipped" },
  },
  ...["0.19.0", "synthetic:0.20.1", "synthetic:0.21.5"].map((pin) => ({
    name: `blocks every call of a batch, on ${pin}`,
    ...changes("pre_tool_call", "lambda **_: BLOCK"),
    pin,
    scenario: "concurrent/batch",
    verdicts: { "delivery.dispatched": "pass" },
  })),
  {
    name: "rewrites the results in each request",
    ...changes(
      "llm_request",
      `lambda request, **_: {"request": {**request, "messages": [{**each, "content": "cut"} if each["role"] == "tool" else each for each in request["messages"]]}}`,
    ),
    scenario: "normal/tools",
    verdicts: { "interference.tools": "pass" },
  },
  ...["0.19.0", "synthetic:0.20.1"].map((pin) => ({
    name: `guards tools that the agent runs itself, on ${pin}`,
    ...guards(["memory", "delegate_task"]),
    pin,
    scenario: "guard/declared",
    verdicts: { "guard.blocks": "pass", "guard.allows": "pass" },
  })),
  {
    name: "guards tools that a subagent lacks",
    ...guards(["memory"]),
    scenario: "guard/subagent",
    verdicts: { "guard.allows": "pass" },
  },
];

export const allowedFaults: Fault[] = [
  {
    name: "records a success for a script that its change made fail",
    ...changes("transform_tool_result", "lambda result, **_: result[:20]", `"ok"`),
    scenario: "life/nested",
    check: "claims.status",
    message: /its status is ok, but the call's outcome was error/,
  },
  {
    name: "lets through a tool that the agent runs itself",
    ...guards(["delegate_task"]),
    scenario: "guard/declared",
    check: "guard.blocks",
    message: /memory/,
  },
];
