import { atLoad, define, type Edit, type Fault, inHook } from "../variation.ts";
import type { Harmless } from "./harmless.ts";

const BUFFER: Edit = [
  "save(self.events, line.encode())",
  "__import__('atexit').register(save, self.events, line.encode())",
];

/** Its records have no ids, and are written at exit, so the one from before the kill is rightly gone. */
const COUNTED_AT_EXIT = {
  plugin: "lines" as const,
  edits: [['    write({"session"', '    __import__("atexit").register(write, {"session"'] as Edit],
  contract: {
    ledgers: [
      { format: "jsonl", path: "lines/calls.jsonl*", records: [{ event: "tool.end", fields: { tool: "tool" } }] },
    ],
    flush: { when: "exit" },
  },
  scenario: "faults/kill-and-restart",
  pin: "synthetic:0.19.0",
};

export const deliveryHarmless: Harmless[] = [
  {
    name: "keeps no ids, and loses at a kill only what it may",
    ...COUNTED_AT_EXIT,
    verdicts: { "delivery.recorded": "pass" },
  },
];

export const deliveryFaults: Fault[] = [
  {
    name: "skips the agent's built-in tools",
    edits: [inHook("post_tool_call", `if event["tool_name"] in ("todo", "memory"):\n    return`)],
    scenario: "tools/built-in",
    check: "delivery.recorded",
    message: /^call_\w+: tool.end was lost silently.*and 1 more$/,
  },
  {
    name: "skips calls that were blocked",
    edits: [inHook("post_tool_call", `if event["status"] == "blocked":\n    return`)],
    scenario: "blocked/guard-first",
    check: "delivery.recorded",
    message: /^call_deny\w+: tool.end was lost silently$/,
  },
  {
    name: "loses one record of a burst of 10,000",
    edits: [inHook("post_tool_call", `if event["tool_call_id"].endswith("_7777"):\n    return`)],
    scenario: "payloads/burst",
    check: "delivery.recorded",
    message: /^\S+\.7778: tool.end was lost silently \(burst\)$/,
  },
  {
    name: "loses a failed request",
    edits: [[`write("error", event, **times(event))`, "pass"]],
    scenario: "provider/retries",
    check: "delivery.recorded",
    message: /turn1.reply1: request.error was lost silently; turn1.reply2/,
  },
  {
    name: "loses a call, in a ledger that has no call ids",
    plugin: "sessions",
    edits: [inHook("post_tool_call", `if event["tool_name"] == "write_file":\n    return`)],
    scenario: "normal/tools",
    check: "delivery.recorded",
    message: /^call_\w+: tool.end was lost silently$/,
  },
  {
    name: "reports a drop under no stress",
    edits: [[`write("turn", event)`, "book().dropped += 1"]],
    scenario: "normal/text",
    check: "delivery.recorded",
    message: /turn.start was dropped and reported, under no stress/,
  },
  {
    name: "does not count what it could not write",
    edits: [["self.dropped += 1", "self.dropped = 1"]],
    scenario: "faults/blocked-folder",
    check: "delivery.recorded",
    message: /was lost silently/,
    also: ["reconcile.ledger"],
  },
  {
    name: "promises to report drops, and hides a locked database",
    plugin: "rows",
    edits: [],
    contract: { promises: { reports_drops: true } },
    scenario: "faults/locked-database",
    check: "delivery.recorded",
    message: /turn2.reply1: request.end was lost silently/,
    also: ["reconcile.ledger"],
  },
  {
    name: "saves only at exit, which a one-shot run skips",
    plugin: "sessions",
    edits: [["    save()\n", ""]],
    contract: { flush: { when: "exit" } },
    scenario: "entry/oneshot",
    check: "delivery.recorded",
    message: /request.end was lost silently/,
    also: ["reconcile.ledger"],
  },
  {
    name: "promises to write at once, and buffers",
    edits: [BUFFER],
    scenario: "faults/kill-and-restart",
    check: "delivery.recorded",
    message: /turn1: session.start was lost silently/,
    also: ["reconcile.ledger", "claims.sequence"],
  },
  {
    name: "records only the command line's sessions",
    edits: [inHook("pre_llm_call", `if event["platform"] != "cli":\n    return`)],
    scenario: "entry/cron",
    check: "delivery.recorded",
    message: /^turn1: turn.start was lost silently$/,
  },
  {
    name: "forgets an open session at a reload",
    plugin: "sessions",
    edits: [
      [`STATE.setdefault("documents", {})`, "{}"],
      ["if path.is_file() else", "if False else"],
    ],
    scenario: "reload/inside-session",
    check: "delivery.recorded",
    message: /request.end was lost silently/,
    also: ["reconcile.ledger"],
  },
  {
    name: "learns of calls from a hook that blocked calls never reach",
    edits: [
      ["    post_tool_call,\n", ""],
      atLoad(`ctx.register_hook("transform_tool_result", post_tool_call)`),
      ["      - event: tool.end\n", "      - event: tool.end\n        hook: transform_tool_result\n"],
    ],
    scenario: "blocked/guard-first",
    check: "delivery.emitted",
    message: /^call_deny\w+: Hermes never emitted transform_tool_result/,
  },
  {
    name: "writes each call twice",
    edits: [inHook("pre_tool_call", `write("call", event, tool=event["tool_name"])`)],
    scenario: "normal/tools",
    check: "delivery.unique",
    message: /^call_\w+: the tool.start record at \S+ is duplicated/,
  },
  {
    name: "invents a call",
    edits: [inHook("on_session_end", `write("result", {"tool_call_id": "call_made_up"})`)],
    scenario: "normal/text",
    check: "delivery.unique",
    message: /^call_made_up: the tool.end record at \S+ is invented/,
  },
  {
    name: "writes a reply twice, in a session where Hermes leaves one out",
    plugin: "sessions",
    edits: [
      [
        `    note(event, "replies", {"tokens": tokens})\n`,
        `    note(event, "replies", {"tokens": tokens})\n`.repeat(2),
      ],
    ],
    scenario: "provider/length",
    check: "delivery.unique",
    message: /the request.end record at \S+ is duplicated/,
  },
  {
    name: "writes NaN into JSON",
    edits: [[" and math.isfinite(value)", ""]],
    scenario: "payloads/hostile",
    check: "delivery.readable",
    message: /jsonl:\d+: .*JSON/,
    also: ["delivery.recorded", "reconcile.ledger"],
  },
  {
    name: "goes on writing in a torn line",
    edits: [
      [`f"{name}.jsonl"`, `"events.jsonl"`],
      ['self.add({"kind": "capability", **capability})', "pass"],
    ],
    scenario: "faults/kill-and-restart",
    check: "delivery.readable",
    message: /events.jsonl:\d+: /,
    also: ["delivery.recorded", "claims.capabilities"],
  },
  {
    name: "has an async callback, which is never awaited",
    edits: [define("async def later(**event):\n    pass"), atLoad(`ctx.register_hook("post_llm_call", later)`)],
    scenario: "normal/text",
    check: "delivery.awaited",
    message: /the async post_llm_call callback never ran/,
  },
  {
    name: "counts cached tokens as input",
    edits: [
      inHook(
        "post_api_request",
        `event["usage"] = {**event["usage"], "input_tokens": event["usage"]["prompt_tokens"]}`,
      ),
    ],
    scenario: "normal/text",
    check: "reconcile.ledger",
    message: /^turn1.reply1: the ledger has \d+ input_tokens, and the wire \d+$/,
  },
  {
    name: "leaves out reasoning tokens",
    edits: [[`, "reasoning_tokens")`, ")"]],
    scenario: "normal/text",
    check: "reconcile.ledger",
    message: /^turn1.reply1: the ledger has no reasoning_tokens, and the wire \d+$/,
  },
  {
    name: "misses cache writes in the Anthropic format",
    plugin: "rows",
    edits: [[`"cache_write_tokens"`, `"cache_creation_input_tokens"`]],
    scenario: "provider/anthropic",
    check: "reconcile.ledger",
    message: /the ledger has \d+ input_tokens, and the wire \d+/,
  },
  {
    name: "loses the usage of a turn that is interrupted",
    plugin: "sessions",
    edits: [inHook("on_session_end", `if event["interrupted"]:\n    DOCUMENTS[event["session_id"]][1].pop("replies")`)],
    scenario: "tools/cancelled",
    check: "reconcile.ledger",
    message: /^turn1.reply1: the ledger lacks its \d+ input_tokens/,
    also: ["delivery.recorded"],
  },
  ...[
    ["tokens", "output_tokens = output_tokens / 2", /state.db has \d+ output_tokens, and the wire \d+/],
    ["requests", "api_call_count = api_call_count + 5", /state.db counts 6 requests, and the wire 1/],
  ].map(([what, change, message]) => ({
    name: `changes the ${what} in state.db`,
    edits: [
      inHook(
        "on_session_end",
        `with __import__("sqlite3").connect(get_hermes_home() / "state.db") as db:\n    db.execute("UPDATE sessions SET ${change}")`,
      ),
    ],
    scenario: "normal/text",
    check: "reconcile.state",
    also: ["interference.data"],
    message,
  })),
];
