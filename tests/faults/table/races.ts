import { atLoad, define, type Fault, inHook } from "../variation.ts";
import type { Harmless } from "./harmless.ts";
import type { HermesFault } from "./hermes.ts";

const LOCKS = define("import threading\n\nFIRST, SECOND = threading.Lock(), threading.Lock()");
const ONE_PAIR = "{ title: One pair, steps: [race: { first: pre_tool_call, second: post_tool_call }] }";
const taking = (outer: string, inner: string) => `with ${outer}:\n    with ${inner}:\n        pass`;

const OWN_CALLS = "{ title: Own calls, steps: [race: { against: own, rounds: 40 }] }";
const withTool = (body: string) => ({
  edits: [
    define(`LAST = {"calls": 0}\n\ndef double(args, **_):\n${body}`),
    atLoad('ctx.register_tool("double", "sums", {"description": "Doubles", "parameters": {"type": "object"}}, double)'),
  ],
  scenario: OWN_CALLS,
});
const doubling = (...numbers: number[]) => ({
  commands: [],
  examples: numbers.map((n) => ({ tool: "double", args: { n }, expect: { equals: `${2 * n}` } })),
});

export const racesFaults: Fault[] = [
  {
    name: "keeps a tool's argument where another call overwrites it",
    ...withTool('    LAST["n"] = args["n"]\n    return str(2 * LAST["n"])'),
    contract: doubling(2, 5),
    check: "expect.concurrent",
    message:
      /double \{"n":\d\} is not "\d+": \d+ when A \(tool:double\) was stopped before __init__.py:\d+, B \(tool:double\) ran whole/,
  },
  {
    name: "lists in a command what a callback adds to meanwhile",
    edits: [
      define("SEEN = {}"),
      inHook("pre_llm_call", 'SEEN[event["session_id"]] = 1'),
      atLoad('ctx.register_command("seen", lambda _: str(sum(1 for each in SEEN)))'),
    ],
    contract: { commands: [{ run: "/seen" }] },
    scenario: OWN_CALLS,
    pin: "synthetic:0.19.0",
    check: "inventory.answers",
    message:
      /changed size during iteration when A \(command:seen\) was stopped before .*, B \(pre_llm_call\) ran whole/,
  },
  {
    name: "takes two locks in two orders",
    edits: [
      LOCKS,
      inHook("pre_tool_call", taking("FIRST", "SECOND")),
      inHook("post_tool_call", taking("SECOND", "FIRST")),
    ],
    scenario: ONE_PAIR,
    check: "interference.deadlock",
    message:
      /A is in pre_tool_call \(__init__.py:(\d+)\) and B is in post_tool_call \(__init__.py:(\d+)\), after A \(pre_tool_call\) was stopped before __init__.py:\1, B \(post_tool_call\) had to wait at __init__.py:\2/,
    also: ["interference.completes"],
  },
];

export const racesHarmless: Harmless[] = [
  {
    name: "keeps a tool's argument to its own call",
    ...withTool('    n = args["n"]\n    return str(2 * n)'),
    contract: doubling(2, 5),
    verdicts: { "expect.concurrent": "pass", "interference.deadlock": "pass" },
  },
  {
    name: "has a tool whose answer changes for good after some calls",
    ...withTool('    LAST["calls"] += 1\n    return "4" if LAST["calls"] < 4 else "used up"'),
    contract: doubling(2),
    verdicts: { "expect.concurrent": "skipped" },
  },
  {
    name: "takes two locks in one order",
    edits: [
      LOCKS,
      inHook("pre_tool_call", taking("FIRST", "SECOND")),
      inHook("post_tool_call", taking("FIRST", "SECOND")),
    ],
    scenario: ONE_PAIR,
    verdicts: { "interference.deadlock": "pass", "delivery.recorded": "pass" },
  },
];

export const racesHermesFaults: HermesFault[] = [
  {
    name: "never reaches the hold that makes two sessions overlap",
    scenario: "concurrent/sessions-tools",
    edit: ({ run }) => {
      run.history = run.history.filter(({ type }) => type !== "held");
    },
    check: "delivery.overlap",
    verdict: "inconclusive",
    message: /the sessions ran one after the other/,
  },
];
