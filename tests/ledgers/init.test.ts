import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { initContract } from "../../harness/commands/init/init.ts";
import { strictContract } from "../../harness/model/contract.ts";
import { init, plugin, recorder } from "./init-plugins.ts";
import { folderOf } from "./reading.ts";

const QUICK = { pin: "synthetic:0.19.0" };

test("a plugin's faults are mapped and suggested, never granted", async () => {
  const code = `
import json, os
def register(ctx):
    def write(**line):
        with open(os.path.expanduser("~/trail.jsonl"), "a") as file:
            file.write(json.dumps(line) + "\\n")
    def tool(tool_call_id, args, **_):
        for _ in range(2):
            write(type="tool", id=tool_call_id, status="ok", args=args)
    def request(api_request_id, usage, **_):
        write(type="llm", id=api_request_id, output_tokens=usage["output_tokens"] + 1,
              cache_read_tokens=usage["cache_write_tokens"], cache_write_tokens=usage["cache_read_tokens"])
    ctx.register_hook("post_tool_call", tool)
    ctx.register_hook("post_api_request", request)
`;
  const { contract, records, text } = await init(plugin(code), QUICK);
  expect({ ...contract, ledgers: [] }).toEqual(strictContract());
  expect(records["request.end"].fields.cache_read_tokens).toEqual({ path: "cache_read_tokens" });
  for (const check of [
    "privacy.content",
    "privacy.permissions",
    "delivery.unique",
    "reconcile.ledger",
    "claims.status",
  ]) {
    expect(text).toContain(`# - ${check}: `);
  }
  expect(text).toMatch(/^# {3}content: .*"command".*\n# {3}writes: \["home\/trail.jsonl"\]$/m);
});

test("rows with no ids are told apart by their status, and may name a subagent's parent", async () => {
  const code = `
import json, os
from hermes_constants import get_hermes_home
parents = {}
def writer(status, **more):
    def write(session_id, usage=None, **_):
        line = dict(more, name="llm", status=status, chat=parents.get(session_id, session_id), usage=usage)
        with open(get_hermes_home() / "spans.jsonl", "a", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(json.dumps(line) + "\\n")
    return write
def register(ctx):
    ctx.register_hook("subagent_start", lambda **event: parents.update({event["child_session_id"]: event["parent_session_id"]}))
    ctx.register_hook("post_api_request", writer("ok", cost_basis="estimated"))
    ctx.register_hook("api_request_error", writer("error"))
`;
  const { records, text } = await init(plugin(code), QUICK);
  expect(Object.values(records).map(({ event, when }) => [event, when])).toEqual([
    ["request.end", { name: "llm", status: "ok" }],
    ["request.error", { name: "llm", status: "error" }],
  ]);
  for (const { fields } of Object.values(records)) expect(fields).not.toHaveProperty("session");
  expect(text).not.toContain("Suggestions");
});

test.each([
  ["the plugin's own errors are not its records", '"error"', []],
  [
    "one event may have several words",
    '"tool_ok" if status == "ok" else "tool_failed"',
    [{ event: ["tool_ok", "tool_failed"] }],
  ],
])("%s", async (_, word, whens) => {
  const code = `
import json
from hermes_constants import get_hermes_home
def write(tool_call_id, status, **_):
    with open(get_hermes_home() / "log.jsonl", "a") as file:
        for event in (${word}, "pre_approval"):
            file.write(json.dumps({"event": event, "id": tool_call_id}) + "\\n")
def register(ctx):
    ctx.register_hook("post_tool_call", write)
`;
  const { records } = await init(plugin(code), QUICK);
  expect(Object.values(records).map(({ when }) => when)).toEqual(whens);
});

test("records that come on a timer are waited for", async () => {
  const { contract, records } = await init(recorder("timer"), QUICK);
  expect(contract.flush).toEqual({ when: "timer", seconds: 6 });
  expect(Object.keys(records)).toHaveLength(7);
});

test("a plugin that cannot run gets no contract, until it is given what it needs", async () => {
  const folder = plugin(
    'import os\ndef register(ctx):\n    if "SINK" in os.environ: ctx.register_hook("pre_tool_call", lambda **_: None)\n',
  );
  expect(await initContract({ plugin: folder, ...QUICK })).toMatchObject({ broken: { check: "load.registers" } });
  expect(existsSync(join(folder, "hermes-certify.yaml"))).toBe(false);
  const elsewhere = join(folderOf({}), "mine.yaml");
  const { contract } = await init(folder, { env: { SINK: "{endpoint}" }, contract: elsewhere, ...QUICK });
  expect(contract).toMatchObject({
    plugin: { source: expect.stringMatching(/^\.\.\/é /), env: { SINK: "{endpoint}" } },
    ledgers: [],
  });
});

test("nothing is overwritten or put behind another contract", async () => {
  const repository = folderOf({ "inner/__init__.py": "", "inner/plugin.yaml": "name: inner" });
  const file = join(repository, "inner", "hermes-certify.yaml");
  writeFileSync(file, "# mine");
  symlinkSync("nowhere", join(repository, "link.yaml"));
  for (const options of [
    { plugin: repository },
    { plugin: "builtin:observer", contract: file },
    { plugin: repository, contract: join(repository, "link.yaml") },
  ]) {
    await expect(initContract(options)).rejects.toThrow("never overwrites");
  }
  expect(readFileSync(file, "utf8")).toBe("# mine");
});
