import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { watchSuite } from "../../harness/commands/run/watch.ts";
import { folders, write } from "../pins/fixtures.ts";

const folder = folders();
const code = (body: string) =>
  `def seen(**event):\n    ${body}\n\ndef register(ctx):\n    ctx.register_hook("post_tool_call", seen)\n`;
const RAISES = code("1 / 0");

function watched(source: string, pin: string, scenarios: string[]) {
  const plugin = folder({ "plugin.yaml": "name: watched", "__init__.py": source });
  const out = join(plugin, "results");
  const stop = new AbortController();
  const told: string[] = [];
  const failed = ({ findings }) =>
    [...new Set(findings.filter(({ verdict }) => verdict === "fail").map(({ check }) => check))].join() || "none";
  const meanwhile: (() => void)[] = [];
  const watching = watchSuite(
    { plugin, out, pins: [pin], scenarios, signal: stop.signal },
    {
      onEarly(cell, result) {
        told.push(`${cell.scenario}: ${failed(result)}`);
        meanwhile.pop()?.();
      },
      onResult: (result) => void told.push(`all: ${failed(result)}`),
      onRefusal: (message) => void told.push(message.replace(plugin, "")),
    },
  );
  onTestFinished(async () => {
    stop.abort();
    await watching;
  });
  const after = async (files: Record<string, string>, last: RegExp): Promise<string[]> => {
    write(plugin, files);
    await vi.waitFor(() => expect(told.at(-1)).toMatch(last), { timeout: 120_000 });
    return told.splice(0);
  };

  return { plugin, after, meanwhile };
}

test("each save is answered: last failures first, bad files refused, and an outdated run dropped", async () => {
  const { plugin, after, meanwhile } = watched(RAISES, "synthetic:0.19.0", ["normal/text", "normal/tools"]);
  expect(await after({}, /^all/)).toEqual(["all: interference.raises"]);
  expect(await after({ "hermes-certify.yaml": "allow: { contnt: [] }" }, /contnt/)).toEqual([
    expect.stringContaining("unknown key"),
  ]);
  meanwhile.push(() => write(plugin, { "__init__.py": code("return None") }));
  const answers = await after({ "hermes-certify.yaml": "{}" }, /^all: none/);
  expect(answers[0]).toBe("normal/tools: interference.raises");
  expect(answers.slice(-2)).toEqual(["normal/tools: none", "all: none"]);
  expect(await after({ "scenarios/bad.yaml": "title: t" }, /steps/)).toEqual([expect.stringContaining("bad.yaml")]);
});

test("the early answer is about the tools that the plugin has now", async () => {
  const tool = (name: string, answer: string) => `
def register(ctx):
    schema = {"name": "${name}", "description": "d", "parameters": {"type": "object", "properties": {}}}
    ctx.register_tool(name="${name}", toolset="watched", schema=schema, handler=lambda args, **_: ${answer})
`;
  const { after } = watched(tool("old_name", "1"), "0.19.0", ["kinds/tools"]);
  const [first] = await after({}, /^all/);
  expect(first).not.toBe("all: none");
  const early = first.replace("all", "kinds/tools");
  expect(await after({ "__init__.py": tool("new_name", "1") }, /^all/)).toEqual([early, first]);
  expect(await after({ "__init__.py": tool("last_name", '"{}"') }, /^all/)).toEqual(["kinds/tools: none", "all: none"]);
});
