import fc from "fast-check";
import { expect, test } from "vitest";
import { aFinding, aResult } from "../../../tests/support/results.ts";
import { contractSchema } from "../../model/contract.ts";
import type { Gap } from "../../model/gap.ts";
import type { Finding } from "../../model/result.ts";
import { cover, limitationsFor } from "../limitations.ts";
import type { CallKind } from "./clues.ts";
import { problemsOf } from "./diagnose.ts";
import { mentionsOf } from "./mentions.ts";
import { patternOf } from "./pattern.ts";
import { telltaleReturns } from "./peers.ts";
import { codeLinesOf, quoted, sourcesOf } from "./sources.ts";
import type { Traits } from "./traits.ts";
import { wayOutOf } from "./ways-out.ts";

const aGap = (gap: Partial<Gap> = {}): Gap => ({ on: "post_tool_call", id: "a", blame: "plugin", seen: "it", ...gap });
const failed = (check: string, gaps: Gap[], finding: Partial<Finding> = {}) =>
  aFinding({ check, verdict: "fail", gaps, seed: 1, ...finding });
const problems = (...findings: Finding[]) => problemsOf(aResult({ findings }));
const calls = (count: number, traits: Traits, line?: number): CallKind => ({
  hook: "post_tool_call",
  traits,
  returned: line ? { file: "a.py", line } : undefined,
  excused: false,
  count,
});

test("a file's mode stands below a leak and a bypassed guard, and an unknown check between them", () => {
  const checks = ["privacy.permissions", "later.check", "guard.blocks", "privacy.content"];
  const found = problems(...checks.map((check) => failed(check, [aGap()])));
  expect(found.map(({ check }) => check)).toEqual(checks.toReversed());
});

test("what follows from a failure is part of its problem, and the same check for another event is not", () => {
  const found = problems(
    failed("delivery.recorded", [aGap({ id: "a" }), aGap({ id: "b" })]),
    failed("reconcile.ledger", [aGap({ id: "a", on: "input_tokens" })]),
    failed("interference.raises", [aGap({ id: "a" })]),
  );
  expect(found.map(({ check, also }) => [check, ...also])).toEqual([
    ["interference.raises", "delivery.recorded", "reconcile.ledger"],
    ["delivery.recorded"],
  ]);
});

test("scenarios, pins and seeds share a problem, in which a seed counts nothing twice", () => {
  const places = [{ seed: 1 }, { seed: 2 }, { scenario: "other" }, { pin: "0.20.1" }];
  const [problem, ...more] = problems(...places.map((place) => failed("guard.blocks", [aGap()], place)));
  expect(more).toEqual([]);
  expect(problem?.seen).toEqual([{ text: "a: it", count: 3 }]);
  expect(problem?.places.map(({ seeds }) => seeds)).toEqual([[1, 2], [1], [1]]);
});

test("each party's faults, and each remedy, are a problem of their own", () => {
  const gaps = [aGap({ remedy: "One." }), aGap({ remedy: "Two." }), aGap({ remedy: "Two.", blame: "hermes" })];
  expect(problems(failed("guard.blocks", gaps)).map(({ blame, remedy }) => `${blame} ${remedy}`)).toEqual([
    "plugin One.",
    "plugin Two.",
    "hermes Two.",
  ]);
});

test("the lines that the problems offer make a contract that covers every gap", () => {
  const gap = fc.record({
    on: fc.constantFrom("x", "y"),
    id: fc.constantFrom("a", "b"),
    cause: fc.constantFrom(undefined, "burst"),
  });
  const finding = fc.tuple(fc.constantFrom("delivery.recorded", "reconcile.ledger"), fc.constantFrom("s", "t"));
  const runs = fc.uniqueArray(fc.tuple(finding, fc.array(gap, { minLength: 1, maxLength: 4 })), {
    selector: ([place]) => place.join(),
  });
  const property = fc.property(runs, (run) => {
    const findings = run.map(([[check, scenario], gaps]) => failed(check, gaps.map(aGap), { scenario }));
    const offered = problems(...findings).flatMap(({ declare }) => (declare as { limitations: object[] }).limitations);
    const [pin] = aResult().pins;
    const limitations = pin ? limitationsFor(pin, contractSchema.parse({ limitations: offered }).limitations) : [];
    for (const { gaps = [], check, scenario } of findings)
      expect(cover(gaps, check, scenario, limitations).uncovered).toEqual([]);
  });
  fc.assert(property, { seed: 17 });
});

test("no limitation is offered for a plugin that does not load", () => {
  expect(problems(failed("load.loads", [aGap()]))[0]?.declare).toBeUndefined();
});

test.each<[CallKind[], CallKind[], string | undefined]>([
  [
    [calls(17, { status: "blocked", tool: "write_file" })],
    [calls(40, { status: "ok", tool: "write_file" })],
    "17 of 17 post_tool_call calls with status blocked, and none of the 40 others",
  ],
  [
    [calls(2, { tool: "todo" }), calls(2, { tool: "memory" })],
    [calls(1, { tool: "terminal" })],
    "4 of 4 post_tool_call calls for memory or todo, and not the other one",
  ],
  [
    [calls(3, { reloaded: "yes", profile: "other" })],
    [calls(5, { reloaded: "yes" }), calls(5, { profile: "other" })],
    "3 of 3 post_tool_call calls in profile other after the reload, and none of the 10 others",
  ],
  [
    [calls(3, { overlap: "yes" })],
    [calls(1, { overlap: "yes" }), calls(9, {})],
    "3 of 4 post_tool_call calls under overlap, and none of the 9 others",
  ],
  [[calls(2, { status: "ok" })], [calls(50, { status: "ok" }), calls(9, {})], "2 of 61 post_tool_call calls"],
  [[calls(1, { tool: "todo" })], [calls(1, { tool: "todo" }), calls(3, {})], undefined],
  [[calls(5, { status: "ok" })], [], "5 of 5 post_tool_call calls"],
  [[calls(1, { status: "ok" })], [], undefined],
])("the pattern claims only what the counts show: %#", (failing, others, pattern) => {
  expect(patternOf({ failed: failing, others })).toBe(pattern);
});

test("a return tells a loss only if no other call took it, and some took another or it is a way out", () => {
  const lost = [calls(2, {}, 3), calls(1, {}, 9)];
  const found = (others: CallKind[], code: string) => [...telltaleReturns({ failed: lost, others }, { "a.py": code })];
  expect(found([calls(4, {}, 9)], "")).toEqual(["a.py:3"]);
  expect(found([], "")).toEqual([]);
  expect(found([], "def f(x):\n    if x:\n        return\n")).toEqual(["a.py:3"]);
});

test("a bare return is quoted with its condition, whatever ends the lines", () => {
  const sources = { "a.py": "def f(x):\r\n    if x:\r\n        return\r\n    save(size=x)\r\n" };
  const codeAt = (file: string, line: number) => quoted(sources, { file, line }).code;
  expect([codeAt("a.py", 3), codeAt("a.py", 4), codeAt("a.py", 99), codeAt("constructor", 1)]).toEqual([
    ["if x:", "    return"],
    ["save(size=x)"],
    undefined,
    undefined,
  ]);
});

test("a search of the source names only lines that ran, and only a few", () => {
  const sources = { "a.py": "print(1)\nlog(\n    print(2))\n# print(3)\nprint(4)\n" };
  const found = (ran: number[], missed: number[]) =>
    mentionsOf({ kind: "prints", patterns: ["print"] }, sources, [{ file: "a.py", ran, missed, imported: true }]).map(
      ({ frames }) => frames[0]?.line,
    );
  expect([found([2], [1, 5]), found([1, 2, 5], [])]).toEqual([[3], []]);
});

test("comments and docstrings are not searched, and other text is", () => {
  const source = [
    '"""Uses ~/.hermes."""',
    "def f():  # prints",
    "    '''One,",
    "    two.'''",
    '    run("#1", """',
    "    SELECT 1",
    '    """)  # it\'s done',
  ];
  expect(codeLinesOf({ "a.py": source.join("\n") }, "a.py").map((line) => line.trim())).toEqual([
    "",
    "def f():",
    "",
    "",
    'run("#1", """',
    "SELECT 1",
    '""")',
  ]);
});

test("a line is named by the function that holds it", () => {
  const sources = {
    "a.py":
      "class A:\n    async def f(\n        x,\n    ):\n        def g(): pass\n        if x:\n            y()\nz()",
  };
  expect([7, 8].map((line) => quoted(sources, { file: "a.py", line }).name)).toEqual(["f", undefined]);
});

test("a way out explains a loss unless a scenario with no loss took it, and after a storage fault only a handler does", () => {
  const sources = {
    "a.py": "def f(x):\n    if x:\n        return\n    try:\n        save()\n    except OSError:\n        count()",
  };
  const newLines = [2, 3, 5, 7].map((line) => ({ file: "a.py", line }));
  const found = (faulted: boolean, ...usual: string[]) =>
    wayOutOf({ newLines, faulted }, sources, new Set(usual))[0]?.frames[0]?.line;
  expect([found(false), found(true), found(false, "a.py:3"), found(true, "a.py:7")]).toEqual([3, 7, 7, undefined]);
});

test("names that differ only in a digit are not taken for one", () => {
  const gaps = ["b32encode", "b64encode"].map((name) =>
    aGap({ on: "patch", id: `patch:${name}`, seen: `it patched ${name}` }),
  );
  expect(problems(failed("interference.process", gaps))[0]?.seen.map(({ text }) => text)).toEqual(
    gaps.map(({ seen }) => seen),
  );
});

test("a run stores the plugin's Python, and neither its tests nor a file past the limit", () => {
  const sizes = { "a.py": 1, ".env": 1, "tests/b.py": 1, "huge.py": 5 * 2 ** 20 };
  const files = Object.entries(sizes).map(([path, size]) => ({ path, data: Buffer.alloc(size, "x"), mode: 0o644 }));
  expect(sourcesOf(files)).toEqual({ "a.py": "x" });
});
