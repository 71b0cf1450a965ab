import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkRun, exitCodeOf, runSuite } from "../../harness/index.ts";
import { describeFinding, troubles } from "../faults/rig.ts";
import { folders } from "../pins/fixtures.ts";
import { twin, withContract } from "./twins.ts";

const folder = folders();
const run = (files: Record<string, string>, scenarios: string[], out = folder(), pins = ["0.19.0"]) =>
  runSuite({ plugin: folder(files), pins, scenarios, out, jobs: 2 });
const statesOf = ({ pins }) =>
  Object.fromEntries(pins[0].inventory.map(({ kind, name, state }) => [`${kind}:${name}`, state]));

test("a tool, both kinds of command and a skill are called", async () => {
  const examples = [{ cli: 'count "two words" more', expect: { equals: "2 words" } }];
  const result = await run(withContract(twin("kit"), { examples }), [
    "kinds/tools",
    "kinds/commands",
    "kinds/cli",
    "kinds/skills",
  ]);
  expect(troubles(result.findings).map(describeFinding)).toEqual([]);
  expect(statesOf(result)).toEqual({
    "cli_command:count": "worked",
    "command:count": "worked",
    "skill:counting": "worked",
    "tool:count_words": "worked",
  });
  expect(result.findings).toContainEqual(expect.objectContaining({ check: "expect.results", verdict: "pass" }));
});

test("each item that Hermes could not use is named, and those beside it still work", async () => {
  const faulty = `    ctx.register_tool("not_async", "words", SCHEMA, count, is_async=True)
    ctx.register_tool("no_handler", "words", SCHEMA, None)
    ctx.register_tool("wrapped", "words", {"type": "function", "function": SCHEMA}, count)
    ctx.register_tool("bare", "words", SCHEMA["parameters"], lambda args, **_: "{}")
    ctx.register_command("quits", lambda text: __import__("sys").exit(1))
    ctx.register_cli_command("later", "Never runs", set_up, lambda args: __import__("asyncio").sleep(0))
    ctx.register_cli_command("status", "Hermes has one", set_up, print)
    ctx.register_skill(`;
  const { pins } = await run(twin("kit", ["    ctx.register_skill(", faulty]), [
    "kinds/tools",
    "kinds/commands",
    "kinds/cli",
  ]);
  const reasons = pins[0].inventory.map(({ kind, name, state, reason = "" }) => [
    `${kind}:${name}`,
    `${state} ${reason}`,
  ]);
  expect(Object.fromEntries(reasons)).toMatchObject({
    "cli_command:count": "worked ",
    "cli_command:later": expect.stringMatching(/^failed .*does not await/),
    "cli_command:status": expect.stringMatching(/^refused `hermes status` is a command of its own/),
    "command:count": "worked ",
    "command:quits": expect.stringMatching(/^failed raised SystemExit/),
    "tool:bare": expect.stringMatching(/^failed has its arguments under `properties`/),
    "tool:count_words": "worked ",
    "tool:no_handler": expect.stringMatching(/^failed cannot be called/),
    "tool:not_async": expect.stringMatching(/^failed .*cannot await/),
    "tool:wrapped": expect.stringMatching(/^failed has its arguments under `function`/),
  });
  expect(pins[0].status).toBe("failed");
});

test("a made-up call starts no program and changes nothing outside, and withholds the certificate until it is waived", async () => {
  const outside = folder();
  const attempts = {
    starts: `__import__("subprocess").run(["touch", "${outside}/starts"])`,
    writes: `open("${outside}/writes", "w")`,
    parses: `int(args["text"])`,
  };
  const tools = Object.entries(attempts).map(
    ([name, code]) => `    ctx.register_tool("${name}", "words", SCHEMA, lambda args, **_: str(${code}))\n`,
  );
  const out = folder();
  const result = await run(
    twin("kit", ["    ctx.register_tool", `${tools.join("")}    ctx.register_tool`]),
    ["kinds/tools"],
    out,
  );
  expect(Object.keys(attempts).filter((name) => existsSync(join(outside, name)))).toEqual([]);
  expect(troubles(result.findings).map(describeFinding)).toEqual([
    expect.stringMatching(/inventory.called inconclusive plugin: tool:parses raised on made-up input: ValueError/),
    expect.stringMatching(/inventory.called inconclusive plugin: tool:starts tried to start a program/),
    expect.stringMatching(/inventory.called inconclusive plugin: tool:writes tried to change /),
  ]);
  expect(exitCodeOf(result)).toBe(3);

  const waive = { starts: "It deploys.", "tool:writes": "It deploys.", parses: "It needs a number." };
  const contract = join(folder({ "waived.yaml": JSON.stringify({ waive }) }), "waived.yaml");
  const waived = await checkRun(out, { contract });
  expect(exitCodeOf(waived)).toBe(0);
  expect(waived.pins[0].inventory).toContainEqual(
    expect.objectContaining({ name: "starts", state: "never-called", waiver: "It deploys." }),
  );
});

test("a plugin whose tools are all waived has nothing inconclusive", async () => {
  const result = await run(withContract(twin("kit"), { waive: { count_words: "It needs a key." } }), ["kinds/tools*"]);
  expect(troubles(result.findings).map(describeFinding)).toEqual([]);
  expect(result.cells.find(({ scenario }) => scenario === "kinds/tools-at-once").skipped).toMatch(/waived/);
});

describe("what an author writes", () => {
  test("scenarios/ is read with no contract beside it", async () => {
    const scenario =
      "title: t\nsteps:\n  - turn: { calls: [{ fixture: { tool: count_words, args: { text: a b } }, expect: { json: { words: 3 } } }] }";
    const { findings, pins } = await run({ ...twin("kit"), "scenarios/count.yaml": scenario }, ["own/count"]);
    expect(troubles(findings)).toMatchObject([{ check: "expect.results", verdict: "fail" }]);
    expect(statesOf({ pins })["tool:count_words"]).toBe("failed");
  });

  test("a name under allow.changes that means nothing is refused", async () => {
    const files = withContract(twin("kit"), { allow: { changes: ["pre_tool"] } });
    await expect(run(files, ["normal/text"])).rejects.toThrow(
      /allow.changes: found "pre_tool"; allowed values: .*pre_tool_call/,
    );
  });
});
