import { readdirSync } from "node:fs";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { OWNER } from "../../harness/base/owner.ts";
import { cacheDir } from "../../harness/install/cache.ts";
import { contractSchema } from "../../harness/model/contract.ts";
import { compileScript } from "../../harness/model/script/compile.ts";
import { parseScenario } from "../../harness/model/suite.ts";
import { ControlCache } from "../../harness/record/control-cache.ts";
import { folders } from "../pins/fixtures.ts";

const folder = folders();
beforeEach(() => {
  vi.stubEnv("HERMES_CERTIFY_CACHE", folder());
  vi.useRealTimers();
});

const pluginOf = (name: string, digest: string) => ({ record: { name, digest }, requirements: [] });
const FAULT = "[fault: blocked-folder]";
const LEDGER = { ledgers: [{ format: "jsonl", path: "a/b.jsonl", records: [{ event: "tool.end" }] }] };

function control({
  steps = "[turn]",
  seed = 1,
  written = {},
  pin = {},
  plugin = pluginOf("a", "1"),
  beside = [],
} = {}) {
  const contract = contractSchema.parse(written);
  const script = compileScript(parseScenario(`{ title: t, steps: ${steps} }`, "t"), seed, contract);
  return { pin: { name: "0.19.0", digest: "1", isolation: "process", ...pin }, script, contract, plugin, beside };
}

const recorded = (history = []) => ({
  recording: { history, truncated: [] },
  files: new Map([["a", Buffer.from("bytes")]]),
});

async function isReused(first, second, between = () => {}, made = recorded()): Promise<boolean> {
  await new ControlCache().get(first, async () => made);
  between();
  const make = vi.fn(async () => made);
  expect(await new ControlCache().get(second, make)).toEqual(made);
  return make.mock.calls.length === 0;
}

test.each([
  ["an edit of the plugin", { plugin: pluginOf("a", "2") }],
  ["another plugin", { plugin: pluginOf("b", "2"), written: LEDGER }],
  ["new limitations", { pin: { limitations: [{ id: "new" }] } }],
])("a control outlasts %s", async (_, change) => expect(await isReused(control(), control(change))).toBe(true));

test.each([
  ["the seed", {}, { seed: 2 }],
  ["the scenario", {}, { steps: "[turn, turn]" }],
  ["Hermes's files", {}, { pin: { digest: "2" } }],
  ["its Python", {}, { pin: { python: "3.13.1" } }],
  ["the isolation", {}, { pin: { isolation: "container" } }],
  ["a twin's rules", {}, { pin: { dispatcher: "latch" } }],
  ["the contract's settings", {}, { written: { plugin: { config: { agent: { max_turns: 1 } } } } }],
  ["its variables", {}, { written: { plugin: { env: { HERMES_YOLO_MODE: "1" } } } }],
  ["a plugin beside it", { beside: [pluginOf("c", "1")] }, { beside: [pluginOf("c", "2")] }],
  ["the name of a plugin whose storage is broken", { steps: FAULT }, { steps: FAULT, plugin: pluginOf("b", "1") }],
  ["the storage that a fault breaks", { steps: FAULT }, { steps: FAULT, written: LEDGER }],
])("it is made anew for a change of %s", async (_, before, after) =>
  expect(await isReused(control(before), control(after))).toBe(false),
);

test("it is made anew the next day, once it is doubted, and if it ended badly", async () => {
  expect(await isReused(control(), control(), () => vi.setSystemTime(Date.now() + 86_400_000))).toBe(false);
  expect(await isReused(control(), control(), () => new ControlCache().forget(control()))).toBe(false);
  expect(
    await isReused(control({ seed: 2 }), control({ seed: 2 }), undefined, recorded([{ type: "exit", asked: false }])),
  ).toBe(false);
});

test("it is made anew for boxes in another folder, and their paths have one length", async () => {
  const elsewhere = folder();
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await isReused(control(), control(), () => vi.stubEnv("TMPDIR", elsewhere))).toBe(false);
  expect(OWNER).toMatch(/^\w{6}_\d{7}$/);
});

test("the cache is cut down to its limit", async () => {
  {
    using cache = new ControlCache(undefined, 250);
    for (const seed of [1, 2, 3, 4, 5]) await cache.get(control({ seed }), async () => recorded());
  }
  expect(readdirSync(cacheDir("controls")).length).toBeOneOf([1, 2, 3]);
});
