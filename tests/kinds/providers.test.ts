import { dirname, join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { runSuite } from "../../harness/index.ts";
import { libraryFolder } from "../../harness/install/distributions.ts";
import type { Recording } from "../../harness/model/evidence.ts";
import { eventsOf } from "../../harness/model/history.ts";
import { describeFinding, judge, REAL_PIN, Rig, troubles } from "../faults/rig.ts";
import { folders } from "../pins/fixtures.ts";
import { hermesPython } from "../support/hermes-python.ts";
import { twin, withContract } from "./twins.ts";

const folder = folders();
const rig = new Rig();
afterAll(() => rig.close());

const record = (scenario: string, ...plugin: Parameters<typeof twin>) =>
  rig.record(scenario, REAL_PIN, folder(twin(...plugin)));

describe.concurrent("a memory provider", () => {
  test("is selected, told something, and asked after a restart", async () => {
    const evidence = await record("kinds/memory", "notes");
    expect(troubles(judge(evidence)).map(describeFinding)).toEqual([]);
    const [told, , asked] = evidence.script.turns;
    expect(eventsOf(evidence.run.history, "wire").find(({ turn }) => turn === asked.id).body).toContain(told.prompt);
  });

  test("that has a dependency is not asked to load in a profile that lacks it", async () => {
    const contract = { plugin: { dependencies: ["iniconfig==2.0.0"] }, allow: { content: ["prompt", "reply"] } };
    const plugin = folder(withContract(twin("notes"), contract));
    const { findings } = await runSuite({ plugin, pins: [REAL_PIN], scenarios: ["profiles/only-*"], out: folder() });
    expect(troubles(findings).map(describeFinding)).toEqual([]);
    expect(findings).toContainEqual(expect.objectContaining({ check: "load.loads", verdict: "pass" }));
  });

  test("fails if one of Hermes's own has its name", async () => {
    const found = troubles(judge(await record("normal/text", "notes", ["name: notes", "name: holographic"])));
    expect(found.map(describeFinding)).toEqual([
      expect.stringMatching(/load.loads fail plugin: .*loads that in its place/),
    ]);
  });

  test("that ships with Hermes is not loaded by its control", async () => {
    const site = join(libraryFolder(dirname(dirname(await hermesPython(REAL_PIN)))), "site-packages");
    const bundled = join(site, "plugins", "memory", "holographic");
    const evidence = await rig.record("normal/text", REAL_PIN, bundled);
    const hasStore = ({ files }: Recording): boolean => files.some(({ path }) => path === "hermes/memory_store.db");
    expect([evidence.run, evidence.control].map(hasStore)).toEqual([true, false]);
    // Its store really is open to all.
    expect(troubles(judge(evidence))).toMatchObject([{ check: "privacy.permissions" }]);
  });

  test("does not pass if it was selected and never seen to load", async () => {
    const evidence = await record("normal/text", "notes");
    evidence.run.history = evidence.run.history.filter(({ type }) => !["load", "loading", "register"].includes(type));
    expect(troubles(judge(evidence)).map(describeFinding)).toContainEqual(expect.stringMatching(/never tried to load/));
  });

  test("is not blamed when a second session loads it before the first load has registered", async () => {
    const evidence = await record("normal/text", "notes");
    const { history } = evidence.run;
    const twice = history.flatMap((event) =>
      event.type === "loading" || event.type === "load" ? [event, event] : event,
    );
    const run = { ...evidence.run, history: twice.map((event, seq) => ({ ...event, seq })) };
    expect(judge({ ...evidence, run })).toContainEqual(
      expect.objectContaining({ check: "load.registers", verdict: "pass" }),
    );
  });

  test("has its tools called", async () => {
    const evidence = await record("kinds/tools", "notes");
    expect(troubles(judge(evidence)).map(describeFinding)).toEqual([]);
    expect(eventsOf(evidence.run.history, "call")).toContainEqual(
      expect.objectContaining({ kind: "tool", name: "notes_size" }),
    );
  });

  test.each([
    ["parser.set_defaults(func=lambda args: None)", []],
    ['parser.add_parser("size")', [/inventory.answers fail plugin: .*notes's setup raised AttributeError/]],
  ])("has its command set up by %s", async (line, messages) => {
    const files = { ...twin("notes"), "cli.py": `def register_cli(parser):\n    ${line}\n` };
    const evidence = await rig.record("kinds/cli", REAL_PIN, folder(files));
    expect(eventsOf(evidence.run.history, "call")).toContainEqual(expect.objectContaining({ kind: "cli_command" }));
    expect(troubles(judge(evidence)).map(describeFinding)).toEqual(messages.map((each) => expect.stringMatching(each)));
  });

  test.each([
    ["cannot be imported", ["import os", "import os, no_such"], /load.loads fail plugin: .*No module named 'no_such'/],
    [
      "recalls a list",
      ['return ""', "return [1]"],
      /inventory.answers fail plugin: .*prefetch answered with the wrong type/,
    ],
    [
      "has a method that no scenario reaches, and Hermes cannot call",
      ["    def get_tool", "    def on_delegation(self, task):\n        pass\n\n    def get_tool"],
      /load.signatures fail plugin: .*on_delegation cannot be called/,
    ],
    [
      "has an async method, which Hermes never runs",
      ["def sync_turn", "async def sync_turn"],
      /inventory.answers fail plugin: .*sync_turn answered .*that Hermes does not await/,
    ],
    [
      "registers a hook that its loader drops",
      ["    ctx.register_m", '    ctx.register_hook("post_llm_call", print)\n    ctx.register_m'],
      /load.accepted fail plugin: post_llm_call: .*drops a memory provider's hooks/,
    ],
  ])("fails if it %s", async (_, edit, message) => {
    const found = troubles(judge(await record("normal/text", "notes", edit)));
    expect(found.map(describeFinding)).toContainEqual(expect.stringMatching(message));
  });
});

describe.concurrent("a context engine", () => {
  test("is selected, and what it returns is sent", async () => {
    const evidence = await record("kinds/context-engine", "recent");
    expect(troubles(judge(evidence)).map(describeFinding)).toEqual([]);
    expect(eventsOf(evidence.run.history, "wire").at(-1).body).toContain("Earlier turns are left out.");
  });

  test("that asks to compress is not charged with Hermes's notice of it", async () => {
    const evidence = await record(
      "entry/chat",
      "recent",
      ["return False", "return True"],
      ["messages[-1]]", "*messages[-2:]]"],
    );
    expect(evidence.run.stdout).toContain("compacting context");
    expect(judge(evidence).find(({ check }) => check === "interference.output").verdict).toBe("pass");
  });

  test("that extends Hermes's own is shown the line at which a private method failed", async () => {
    const code = `from agent.context_compressor import ContextCompressor


class Pruner(ContextCompressor):
    name = "pruner"

    def _prune_old_tool_results(self, *args, **options):
        return super()._prune_old_tool_results(*args, 1, 2, 3, **options)


def register(ctx):
    ctx.register_context_engine(Pruner("certify-model", config_context_length=200_000, quiet_mode=True))
`;
    const plugin = folder({ "plugin.yaml": "name: pruner\n", "__init__.py": code });
    const { problems } = await runSuite({
      plugin,
      pins: [REAL_PIN],
      scenarios: ["kinds/context-engine"],
      out: folder(),
    });
    expect(problems).toMatchObject([
      { check: "interference.completes", sites: [{ kind: "raised", frames: [{ file: "__init__.py", line: 8 }] }] },
    ]);
  });

  test.each([
    [
      "is no engine",
      "normal/text",
      ["Recent(ContextEngine)", "Recent"],
      /load.accepted fail plugin: .*does not inherit/,
    ],
    [
      "cannot be copied",
      "normal/text",
      [
        'name = "recent"',
        'name = "recent"\n\n    def __init__(self):\n        self.lock = __import__("threading").Lock()',
      ],
      /load.warnings fail plugin: .*could not be safely copied/,
    ],
    [
      "returns what is no conversation",
      "kinds/context-engine",
      ['"role": "user", ', ""],
      /inventory.answers fail plugin: .*compress answered with the wrong type/,
    ],
    [
      "leaves a tool call without its result",
      "kinds/context-engine",
      ["messages[-1]", "messages[1]"],
      /inventory.answers fail plugin: .*compress answered .*a tool call has no result/,
    ],
    [
      "raises where Hermes does not catch it",
      "kinds/context-engine",
      ["messages[-1]", "messages[999]"],
      /interference.completes fail plugin: .*IndexError.*in the context engine recent's compress/,
    ],
  ])("fails if it %s", async (_, scenario, edit, message) => {
    const found = troubles(judge(await record(scenario, "recent", edit)));
    expect(found.map(describeFinding)).toContainEqual(expect.stringMatching(message));
  });
});
