import { expect, onTestFinished, test } from "vitest";
import { runSuite } from "../../harness/index.ts";
import { folders } from "../pins/fixtures.ts";

const folder = folders();
// Each open is reported, so this callback soon has to wait for the harness to read.
const PLUGIN = `import os, signal
from hermes_constants import get_hermes_home

def seen(**event):
    os.kill(${process.pid}, signal.SIGUSR2)
    for _ in range(5000):
        os.close(os.open(get_hermes_home() / "mark", os.O_WRONLY | os.O_CREAT, 0o600))

def register(ctx):
    ctx.register_hook("post_tool_call", seen)
`;

test("a callback is not charged for the time that the harness keeps it waiting", async () => {
  const stall = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5000);
  process.on("SIGUSR2", stall);
  onTestFinished(() => void process.off("SIGUSR2", stall));
  const plugin = folder({
    "plugin.yaml": "name: waiting",
    "__init__.py": PLUGIN,
    "hermes-certify.yaml": "promises: { callback_budget_ms: 3500 }",
    "scenarios/one.yaml": "title: One event\nsteps: [emit: { hook: post_tool_call }]",
  });
  const options = { pins: ["synthetic:0.19.0"], scenarios: ["own/one"], isolation: "process" as const };
  const { findings } = await runSuite({ ...options, plugin, out: folder() });
  expect(findings.find(({ check }) => check === "interference.time")?.verdict).toBe("pass");
});
