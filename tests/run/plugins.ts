import { join } from "node:path";
import { runSuite } from "../../harness/index.ts";
import { indented } from "../faults/variation.ts";
import { folders } from "../pins/fixtures.ts";

/** Call at the top of a test file. Gives ways to write a plugin from its code, and to run one. */
export function workbench() {
  const folder = folders();
  const plugin = (code, files = {}) => folder({ "plugin.yaml": "name: tested\n", "__init__.py": code, ...files });
  const run = async (dir, pins, scenarios, options = {}) => {
    const out = join(folder(), "out");
    return { ...(await runSuite({ plugin: dir, pins, scenarios, out, ...options })), out };
  };
  return { folder, plugin, run };
}

/** A plugin with one callback, whose body is `body`. */
export const onHook = (hook, body) =>
  `import os, sys, threading, time\ndef callback(**event):\n${indented(body)}\ndef register(ctx):\n    ctx.register_hook("${hook}", callback)\n`;

export const withVerdict = ({ findings }, ...verdicts) => findings.filter(({ verdict }) => verdicts.includes(verdict));
export const troubles = (result) => withVerdict(result, "fail", "inconclusive");
