import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, UnavailableError } from "../../base/errors.ts";
import { tempFolder } from "../../base/folders.ts";
import type { Job } from "../../base/programs.ts";
import { cached } from "../../install/cache.ts";
import { normaliseName } from "../../install/distributions.ts";
import { requirementsText } from "../../install/python-project.ts";
import { getUv } from "../../install/uv.ts";
import type { Runtime } from "./runtime.ts";

/** Installs what a plugin needs beyond the pin into a folder of its own, in versions that agree with the pin's. */
export async function installPackages(runtime: Runtime, requirements: string[], job: Job): Promise<string> {
  const wanted = requirementsText(requirements);
  const make = async (dir: string): Promise<null> => {
    job.notify?.("Installing the plugin's packages");
    const uv = await getUv(job);
    using temp = tempFolder();
    const pinned = Object.entries(runtime.installed).map(([name, version]) => `${name}==${version}`);
    writeFileSync(join(temp.path, "pinned.txt"), requirementsText(pinned));
    // The pin is the Hermes, whichever release the plugin asks for.
    writeFileSync(join(temp.path, "excluded.txt"), "hermes-agent\n");
    // Ends uv's search for settings here, below the temporary folder that all users can write to.
    writeFileSync(join(temp.path, "uv.toml"), "");
    const bounds = ["--directory", temp.path, "--constraints=pinned.txt", "--excludes=excluded.txt"];
    const resolved = await uv(["pip", "compile", "-", "--no-header", "--no-annotate", ...bounds, ...runtime.uvTarget], {
      input: wanted,
    }).catch((error) => {
      throw withConflict(error, pinned);
    });
    const isInPin = (line: string): boolean =>
      Object.hasOwn(runtime.installed, normaliseName(line.split("==")[0] ?? ""));
    const input = resolved
      .split("\n")
      .filter((line) => !isInPin(line))
      .join("\n");
    await uv(["pip", "install", "--no-deps", "--target", dir, ...runtime.uvTarget, "-r", "-"], { input });
    await runtime.compile(dir, job);
    return null;
  };
  return (await cached({ kind: "packages", key: [runtime.id, wanted], make }, job)).dir;
}

/** Names the pin's packages that uv's refusal speaks of. */
function withConflict(error: unknown, pinned: string[]): unknown {
  const words = messageOf(error).split(/\.?(?:[\s,]+|$)/);
  const held = pinned.filter((line) => words.includes(line));
  if (held.length === 0) return error;
  return new UnavailableError(
    `this Hermes has ${held.join(", ")}, and the plugin needs another version in the same Python. ` +
      `Widen the plugin's requirement, or try another pin. ${messageOf(error)}`,
  );
}
