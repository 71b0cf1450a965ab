import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { namesIn } from "../../harness/base/folders.ts";
import { certifyPin } from "../../harness/commands/pins/certify/certify.ts";
import { loadPinCatalog } from "../../harness/model/pins-catalog.ts";
import { Pool } from "../../harness/record/pool.ts";
import { Session } from "../../harness/record/session.ts";
import { changedHermes } from "../record/changed-hermes.ts";
import { certify, resultIn } from "./command.ts";
import { folders, tinyHermes } from "./fixtures.ts";

const folder = folders();
const SCENARIO = ["--scenario=normal/tools", "--jobs=1"];
const plugin = (name: string, hook: string, parameters: string) => ({
  [`${name}/plugin.yaml`]: `name: ${name}\n`,
  [`${name}/__init__.py`]: `def register(ctx):\n    ctx.register_hook("${hook}", lambda ${parameters}: None)\n`,
});

describe("a Hermes that loses a hook, and gives another a new argument", () => {
  const cwd = folder({
    "pins.yaml": "# Ours\n",
    "plugins.yaml": "- ./deaf\n- ./gone\n- source: ./bystander\n- ./early\n",
    ...plugin("deaf", "post_tool_call", "**_"),
    ...plugin("bystander", "pre_llm_call", "**_"),
    ...plugin("early", "on_session_start", "novelty, **_"),
  });
  const read = (path: string) => readFileSync(join(cwd, path), "utf8");
  let command: string[];
  let first: Awaited<ReturnType<typeof certify>>;

  beforeAll(async () => {
    const pin = await changedHermes(folder(), {
      "model_tools.py": [['if not has_hook("post_tool_call"):', "if True:"]],
      "agent/conversation_loop.py": [['"on_session_start",\n', '"on_session_start", novelty=1,\n']],
    });
    command = ["pins", "certify", pin, "--name=next", "--plugins=plugins.yaml", "--out=out", ...SCENARIO];
    first = await certify(command, { cwd });
  });

  test("has each change told once, the worse one first", () => {
    expect(first.exitCode, first.all).toBe(1);
    expect(first.stdout).toContain("\n1 regression.");
    expect(read("out/CHANGES.md").match(/^(## .*|- hook.*?(?= \*|$))/gm)).toEqual([
      "## Worse",
      "- hook post_tool_call is no longer emitted.",
      "## Additions and other changes",
      "- hook on_session_start gained the arguments novelty.",
      "## Plugins",
      "## In pins.yaml",
    ]);
  });

  test("gets an entry under which it does not fail, and a baseline", () => {
    const entry = loadPinCatalog(join(cwd, "pins.yaml")).pins.find(({ name }) => name === "next");
    expect(entry).toMatchObject({ like: "0.19.0", twin: false });
    expect(entry?.behaviour.arguments?.on_session_start).toContain("novelty");
    expect(entry?.limitations.find(({ id }) => id === "next-delivery-emitted")).toMatchObject({
      reason: expect.stringContaining("never emitted post_tool_call"),
      bound: { on: ["post_tool_call"] },
    });
    expect(read("pins.yaml")).toContain("# Ours");
    expect(resultIn(join(cwd, "out")).pins[0]?.counts).toMatchObject({ fail: 0, inconclusive: 0 });
    expect(namesIn(join(cwd, "baselines"))).toEqual(["next.yaml"]);
  });

  test("names the plugin that it breaks and the one that it fixes", () => {
    const rows = [...read("out/CHANGES.md").matchAll(/^\| \[?\.\/(\w+)\S* \| (.*?) \|/gm)].map((row) => row.slice(1));
    expect(rows).toEqual([
      ["deaf", "**broken**"],
      ["gone", "could not be installed"],
      ["early", "fixed"],
      ["bystander", "unchanged"],
    ]);
  });

  test("runs nothing again, and writes the same, when the command is repeated", async () => {
    const files = ["pins.yaml", "baselines/next.yaml"];
    const before = files.map(read);
    const again = await certify([...command, "--shard=1/2"], { cwd });
    expect(again.exitCode, again.all).toBe(1);
    expect(again.stderr).not.toContain("normal/tools");
    expect(files.map(read)).toEqual(before);
    expect(again.stdout.match(/\.\/\w+$/gm)).toEqual(["./deaf", "./bystander"]);
  });

  test("starts no session and runs no control for a plugin after the first", async () => {
    const dir = folder({
      "plugins.yaml": "- ./one\n- ./two\n",
      ...plugin("one", "pre_llm_call", "**_"),
      ...plugin("two", "post_llm_call", "**_"),
    });
    const [sessions, executions] = [vi.spyOn(Session, "open"), vi.spyOn(Pool.prototype, "use")];
    onTestFinished(() => void vi.restoreAllMocks());
    const note = (text: string) => text.startsWith("Plugin 2") && vi.clearAllMocks();
    const { plugins } = await certifyPin({
      ref: "next",
      plugins: join(dir, "plugins.yaml"),
      pinsFile: join(cwd, "pins.yaml"),
      out: join(cwd, "out"),
      scenarios: ["normal/tools"],
      jobs: 1,
      progress: { note, update() {}, stop() {} },
    });
    expect(plugins?.map(({ outcome }) => outcome)).toEqual(["unchanged", "unchanged"]);
    expect(sessions).not.toHaveBeenCalled();
    // On each pin, a first look and the scenario.
    expect(executions).toHaveBeenCalledTimes(4);
  });
});

test("a Hermes that the harness does not fit gets no entry", async () => {
  const cwd = folder();
  const { exitCode, stderr } = await certify(["pins", "certify", `path:${folder(tinyHermes("0.19.1"))}`, ...SCENARIO], {
    cwd,
  });
  expect([exitCode, stderr]).toEqual([3, expect.stringMatching(/no entry was written.*normal\/tools: /s)]);
  expect(["pins.yaml", "baselines"].filter((name) => existsSync(join(cwd, name)))).toEqual([]);
});
