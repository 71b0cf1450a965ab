import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { execa } from "execa";

export const SUBJECTS = join(import.meta.dirname, "../../subjects");

/** Runs indented Python in a new home, with `stand_in` imported, and gives what it passed to `reply`. */
export async function python<T = unknown>(source: string): Promise<T> {
  const home = await mkdtemp(join(tmpdir(), "reference-plugin-"));
  try {
    const { stdout, stderr } = await execa("python3", ["-B", "-"], {
      input: `from stand_in import *\nimport sqlite3, threading, time\nif True:\n${source}`,
      env: { PATH: process.env.PATH, HERMES_HOME: home, PYTHONPATH: [SUBJECTS, import.meta.dirname].join(delimiter) },
      extendEnv: false,
    });
    if (stderr) throw new Error(stderr);
    return JSON.parse(stdout);
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}
