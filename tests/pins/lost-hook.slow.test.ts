import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { cacheDir, cacheEntries } from "../../harness/install/cache.ts";
import { changedHermes } from "../record/changed-hermes.ts";
import { certify, resultIn } from "./command.ts";
import { commit, folders, useOwnCache } from "./fixtures.ts";

const folder = folders();
const repo = folder();
const commits: Record<string, string> = {};
const SCENARIO = ["--scenario=normal/tools", "--jobs=1"];

beforeAll(async () => {
  await changedHermes(repo);
  const cache = folder();
  symlinkSync(cacheDir("downloads"), join(cache, "downloads"));
  await useOwnCache(cache);

  const tools = readFileSync(join(repo, "model_tools.py"), "utf8");
  const muted = tools.replace('if not has_hook("post_tool_call"):', "if True:");
  expect(muted).not.toBe(tools);
  const history = {
    good: {},
    "change nothing": {},
    "change nothing again": {},
    "break the build": { "setup.py": "raise SystemExit('no luck')" },
    "fix the build": { "setup.py": "import setuptools\nsetuptools.setup()" },
    "lose the hook": { "model_tools.py": muted },
    bad: {},
  };
  for (const [subject, files] of Object.entries(history)) commits[subject] = commit(repo, subject, files);
});

test("run and diff name the hook that a commit lost", async () => {
  const [before, after] = [folder(), folder()];
  const run = (end: string, out: string) =>
    certify(["run", `--pin=git:${repo}@${commits[end]}`, ...SCENARIO, "--out", out]);
  const good = await run("good", before);
  expect(good.exitCode, good.all).toBe(0);
  expect(resultIn(before).pins).toMatchObject([{ commit: commits.good, version: "0.19.0", declaredAs: "0.19.0" }]);

  expect(await run("bad", after)).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("left out post_tool_call"),
  });
  expect(resultIn(after).findings).toContainEqual(
    expect.objectContaining({ check: "host.hooks", verdict: "fail", blame: "hermes" }),
  );

  expect(await certify(["diff", before, after])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("hook post_tool_call is no longer emitted"),
  });
});

test("bisect names that commit, and skips one that will not install", async () => {
  const { exitCode, stdout, stderr } = await certify([
    "bisect",
    "--repo",
    repo,
    "--good=main~6",
    "--bad=main",
    ...SCENARIO,
  ]);
  expect(exitCode, stderr).toBe(0);
  expect(stdout).toContain(`came with:\n  ${commits["lose the hook"]} lose the hook\n\n`);
  expect(stdout).toContain("hook post_tool_call is no longer emitted");
  expect(stderr).toMatch(new RegExp(`${commits["break the build"]?.slice(0, 12)} .*skipped: .*no luck`, "s"));
  expect(
    cacheEntries("pins")
      .map(({ pin }) => pin)
      .sort(),
  ).toEqual([commits.good, commits.bad].sort());
});
