import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { tempFolder } from "../../harness/base/folders.ts";
import { coverageOf } from "../../harness/judge/checks/delivery/coverage.ts";
import { racedDispatches } from "../../harness/judge/checks/races/raced.ts";
import { callbacksOf } from "../../harness/judge/checks/views.ts";
import { MIDDLEWARE } from "../../harness/model/hermes.ts";
import { eventsOf } from "../../harness/model/history.ts";
import { SESSION_HOOKS } from "../../harness/model/steps/races.ts";
import { parseScenario } from "../../harness/model/suite.ts";
import { describeFinding, judge, Rig, troubles } from "../faults/rig.ts";
import { atLoad, define, inHook } from "../faults/variation.ts";
import { writeSeeded } from "./seeded.ts";

const PIN = "synthetic:0.19.0";
const [rig, temp] = [new Rig(), tempFolder()];
afterAll(async () => {
  await rig.close();
  temp[Symbol.dispose]();
});

const race = (settings: string) => `{ title: A race, steps: [race: { ${settings} }] }`;
const SAME_HOOK = race("first: pre_tool_call, second: same");

test("a finding tells the order that lost the call, which comes again every time", async () => {
  const folder = writeSeeded("flush-against-append", temp.path);
  const messages = [];
  for (const _ of [1, 2]) {
    const evidence = await rig.record(race("first: on_session_end, second: post_tool_call"), PIN, folder);
    messages.push(troubles(judge(evidence)).map(({ message }) => message));
  }
  expect(messages[0]).toEqual([
    expect.stringMatching(
      /tool.end was lost silently when A \(on_session_end\) was stopped before race.py:22, B \(post_tool_call\) ran whole, A went on to its end/,
    ),
  ]);
  expect(messages[1]).toEqual(messages[0]);
});

test("a mistake that needs no race is not put down to one", async () => {
  const evidence = await rig.record(SAME_HOOK, PIN, { edits: [inHook("post_tool_call", "return")] });
  const [{ check, gaps }] = troubles(judge(evidence));
  expect([check, ...new Set(gaps.map(({ seen }) => seen))]).toEqual([
    "delivery.recorded",
    "tool.end was lost silently",
  ]);
});

test("a large plugin's shared lines are tried again only for a caller that holds other locks", async () => {
  const stopsIn = async (fixed: boolean) => {
    using own = tempFolder();
    const folder = writeSeeded("forgotten-lock", own.path, { fixed });
    const file = join(folder, "race.py");
    const code = readFileSync(file, "utf8").replaceAll("(**event):\n", "(**event):\n    prepare()\n");
    writeFileSync(file, `${code}\ndef prepare():\n${"    pass\n".repeat(40)}`);
    // A limit that the whole sweep would not fit in makes the plugin a large one.
    const evidence = await rig.record(race("second: on_session_end, rounds: 90"), PIN, folder);
    const rounds = eventsOf(evidence.run.history, "race");
    const stopsAt = (line: number) => rounds.filter(({ legs }) => legs[0].visit === `race.py:${line}#1`).length;
    return { prepare: stopsAt(50), append: stopsAt(14), failed: troubles(judge(evidence)).map(({ check }) => check) };
  };
  expect(await stopsIn(false)).toEqual({ prepare: 1, append: 2, failed: ["delivery.recorded"] });
  expect(await stopsIn(true)).toEqual({ prepare: 1, append: 1, failed: [] });
});

test("delivery coverage counts only those of a race's events that were lost", async () => {
  const evidence = await rig.record(race("first: on_session_end"), PIN, writeSeeded("flush-against-append", temp.path));
  const rows = coverageOf(evidence);
  expect(rows.map(({ expected }) => expected)).toEqual(rows.map(({ buckets }) => buckets.lost));
  expect(rows.some(({ expected }) => expected > 0)).toBe(true);
});

test("a step that ends at its limit says so", async () => {
  const findings = judge(await rig.record(race("rounds: 3"), PIN, { edits: [] }));
  expect(findings.find(({ check }) => check === "interference.deadlock")?.message).toBe(
    "3 orders were forced; others were left untried at the limit of 3 rounds",
  );
});

test.each(["synthetic:0.19.0", "synthetic:0.20.1"])(
  "on %s a race's hooks get every argument that the pin sends",
  async (name) => {
    const listen = `for hook in ${JSON.stringify(SESSION_HOOKS.filter((hook) => !MIDDLEWARE.includes(hook)))}:\n    ctx.register_hook(hook, lambda **_: None)`;
    const { run, pin } = await rig.record(race("rounds: 1"), name, { edits: [atLoad(listen)] });
    const declared = callbacksOf(run).filter(({ dispatch }) => pin.behaviour.arguments[dispatch.hook]);
    expect(new Set(declared.map(({ dispatch }) => dispatch.hook)).size).toBeGreaterThan(12);
    for (const { dispatch, enter } of declared)
      expect(enter.names, dispatch.hook).toEqual(pin.behaviour.arguments[dispatch.hook]);
    expect(pin.behaviour.hooks).toEqual(expect.arrayContaining(callbacksOf(run).map(({ dispatch }) => dispatch.hook)));
  },
);

test("a latch is never made to run one callback twice at once", async () => {
  const { run } = await rig.record(race("first: pre_tool_call, rounds: 40"), "synthetic:0.21.0", { edits: [] });
  const seconds = eventsOf(run.history, "race").map(({ parties }) => racedDispatches(run).get(parties.B[0]).hook);
  expect(seconds).toContain("post_tool_call");
  expect(seconds).not.toContain("pre_tool_call");
});

describe("a correct plugin passes", () => {
  const waits = {
    "a file's lock":
      "with open(get_hermes_home() / 'config.yaml') as file:\n    fcntl.flock(file, fcntl.LOCK_EX)\n    held = 1",
    "a loop that sleeps": "while not GATE.acquire(False):\n    time.sleep(0.001)\nGATE.release()",
    "a loop that spins": "while not GATE.acquire(False):\n    pass\nGATE.release()",
  };
  test.each(Object.entries(waits))("if it waits by %s", async (_, code) => {
    const evidence = await rig.record(SAME_HOOK, PIN, {
      edits: [define("import fcntl, threading, time\nGATE = threading.Lock()"), inHook("pre_tool_call", code)],
    });
    expect(troubles(judge(evidence)).map(describeFinding)).toEqual([]);
    const blocked = eventsOf(evidence.run.history, "race").flatMap(({ legs }) =>
      legs.filter(({ outcome }) => outcome === "blocked"),
    );
    expect(blocked.map(({ visit }) => visit)).toContainEqual(expect.stringContaining("__init__.py"));
  });
});

test.each([
  ["schedule: [1], random: { preemptions: 1 }", /not both/],
  ["against: reload, second: same", /needs `against: session` or `call`/],
  ["schedule: [1, 2, 3, 4]", /schedule/],
  ["profile: absent", /profile/],
])("race: { %s } is refused", (settings, message) => {
  expect(() => parseScenario(race(settings), "own/race")).toThrow(message);
});
