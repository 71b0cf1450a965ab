import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { tempFolder } from "../harness/base/folders.ts";
import { editablePlugin } from "./editable-plugin.ts";
import type { Row } from "./main.ts";
import { medianBy } from "./median.ts";
import { build, COMMAND, ISOLATION } from "./timed-run.ts";

const SAVES = 5;
const FAULT = `_register = register
def register(ctx):
    _register(ctx)
    ctx.register_hook("post_tool_call", lambda **event: 1 / 0)`;

/** From a save to the verdict of the scenario that last failed, against a new command for that scenario. */
export async function bench(): Promise<Row[]> {
  build();
  using plugin = editablePlugin();
  using out = tempFolder();
  plugin.append(FAULT);
  const args = [COMMAND, "run", plugin.path, "--pin", "0.19.0", ...ISOLATION, "--out", out.path];

  const watching = execa(process.execPath, [...args, "--scenario", "normal/*", "--watch"], {
    all: true,
    reject: false,
  });
  const lines = watching.iterable({ from: "all" });
  const until = async (wanted: RegExp): Promise<string[]> => {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const found = wanted.exec(line.value);
      if (found) return found;
    }
    throw new Error(`--watch ended: ${(await watching).all}`);
  };
  const saves: number[] = [];
  let scenario = "";
  try {
    for (let save = 0; save < SAVES; save++) {
      await until(/Waiting for a save/);
      await sleep(500);
      const start = performance.now();
      plugin.append(`# save ${save}`);
      [, scenario = ""] = await until(/(\S+) on 0\.19\.0: still not right/);
      saves.push((performance.now() - start) / 1000);
    }
  } finally {
    watching.kill("SIGINT");
    await lines.return?.();
    await watching;
  }

  const commands: number[] = [];
  for (let save = 0; save < SAVES; save++) {
    const { durationMs, exitCode } = await execa(process.execPath, [...args, "--scenario", scenario], {
      reject: false,
    });
    if (exitCode !== 1) throw new Error(`${scenario} did not fail`);
    commands.push(durationMs / 1000);
  }
  return [
    { name: `a new command for ${scenario}`, value: medianBy(commands, Number), unit: "s" },
    { name: "from a save to its verdict", value: medianBy(saves, Number), unit: "s", target: "about 1" },
    {
      name: "the command, times the save",
      value: medianBy(commands, Number) / medianBy(saves, Number),
      unit: "x",
      target: "at least 5",
    },
  ];
}
