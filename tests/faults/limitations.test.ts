import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { checkRun, exitCodeOf, runSuite } from "../../harness/index.ts";
import { describeFinding, REAL_PIN, troubles } from "./rig.ts";
import { KEEPS_PATHS, LEAKY_SCENARIO, LIMITATION_FAULTS } from "./table/limitations.ts";
import { inHook, writeVariation } from "./variation.ts";

const dir = mkdtempSync(join(tmpdir(), "hermes-certify-limitations-"));
const leak = inHook(
  "pre_tool_call",
  `from .book import save
for name in ("first", "second"):
    save(get_hermes_home() / "journal" / name, event["args"].get("path", "").encode())`,
);
const plugin = writeVariation({ edits: [leak] }, dir);

beforeAll(async () => {
  const options = { pins: [REAL_PIN], scenarios: [LEAKY_SCENARIO], isolation: "process" } as const;
  await runSuite({ ...options, plugin, out: join(dir, "plugin") });
  await runSuite({ ...options, out: join(dir, "hermes") });
});
afterAll(() => rmSync(dir, { recursive: true }));

function write(name, value) {
  writeFileSync(join(dir, name), stringify(value));
  return join(dir, name);
}

function judgeWith(run, { inContract, inPins = [] }) {
  const contract = parse(readFileSync(join(plugin, "hermes-certify.yaml"), "utf8"));
  return checkRun(join(dir, run), {
    contract: inContract && write("contract.yaml", { ...contract, limitations: inContract }),
    pinsFile: write("pins.yaml", { pins: [], limitations: inPins }),
  });
}

test("a limitation that fits makes a failure limited", async () => {
  const result = await judgeWith("plugin", { inContract: [KEEPS_PATHS] });
  expect(result.findings.filter(({ verdict }) => verdict === "limited")).toMatchObject([
    { check: "privacy.content", blame: "plugin", limitations: ["keeps-paths"] },
  ]);
  expect(exitCodeOf(result)).toBe(0);
});

test("a limitation of Hermes's does not cover a plugin's fault", async () => {
  const result = await judgeWith("plugin", { inContract: [], inPins: [KEEPS_PATHS] });
  expect(troubles(result.findings)).toMatchObject([{ check: "privacy.content", verdict: "fail", blame: "plugin" }]);
});

test.each(LIMITATION_FAULTS)("a limitation of the $owner fails if it $name", async (fault) => {
  const { owner, limitations, check, message } = fault;
  const result = await judgeWith(owner, owner === "plugin" ? { inContract: limitations } : { inPins: limitations });
  const found = troubles(result.findings);
  expect(found, found.map(describeFinding).join("\n")).toMatchObject([
    { check, verdict: "fail", blame: owner, message: expect.stringMatching(message) },
  ]);
  expect([exitCodeOf(result), result.pins[0].status]).toEqual([1, "failed"]);
});
