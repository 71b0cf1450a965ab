import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { certify, resultIn } from "../pins/command.ts";
import { readAll, write } from "../pins/fixtures.ts";
import { onHook, troubles, workbench } from "./plugins.ts";

const { folder, plugin } = workbench();
const QUICK = ["--pin", "synthetic:0.19.0", "--scenario", "provider/no-usage"];
const PRINTS = onHook("post_tool_call", 'print(event["result"])');

test("a failure says what was expected and seen, whose fault it is, what to do, and a replay that fails again", async () => {
  const cwd = plugin(PRINTS);
  const { exitCode, stdout } = await certify(["run", ".", ...QUICK], { cwd });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/FAIL privacy\.content\n.*expected .*seen .*file_content.*fault +the plugin's.*do .*replay /s);
  const out = join(cwd, "hermes-certify-out");
  expect(existsSync(join(out, "COMPATIBILITY.md"))).toBe(true);
  const { format, findings } = resultIn(out);
  expect(format).toBe(1);
  for (const { verdict, blame } of findings)
    expect(blame === undefined).toBe(verdict === "pass" || verdict === "skipped");
  const [, ...replay] = findings.find(({ verdict }) => verdict === "fail").replay.split(" ");
  expect((await certify(replay, { cwd })).exitCode).toBe(1);
  expect(resultIn(out).findings).toEqual(findings);
});

test("check judges a stored run again with no Python, by another contract, and accepts its failures", async () => {
  const cwd = folder();
  const dir = plugin(PRINTS, { "hermes-certify.yaml": "# Kept.\nallow: { content: [] }\n" });
  await certify(["run", dir, ...QUICK, "--out", "run"], { cwd });
  const before = readAll(join(cwd, "run"));
  const check = (...args) =>
    certify(["check", "run", ...args], { cwd, env: { HERMES_CERTIFY_CACHE: "/dev/null/none" } });
  expect((await check()).exitCode).toBe(1);
  expect(readAll(join(cwd, "run"))).toEqual(before);

  const accepted = await check("--accept", "--reason", "It is a debugging aid.");
  expect(accepted.exitCode).toBe(0);
  expect(readFileSync(join(dir, "hermes-certify.yaml"), "utf8")).toMatch(/^# Kept.*reason: It is a debugging aid/s);

  write(cwd, {
    "strict.yaml": "{}",
    "open.yaml": "allow: { content: [file_content] }",
    "other.yaml": "plugin: { env: { A: b } }",
  });
  expect((await check("--contract", "strict.yaml")).exitCode).toBe(1);
  expect((await check("--contract", "open.yaml")).exitCode).toBe(0);
  expect(await check("--contract", "other.yaml")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("run again"),
  });
});

test("a wrong scenario gets its file, line, key and allowed values before anything runs", async () => {
  const scenario = "title: Wrong\nsteps:\n  - turn\n  - emit: { hook: post_tool_call, shape: round }\n";
  const cwd = plugin(PRINTS, { "hermes-certify.yaml": "{}", "scenarios/wrong.yaml": scenario });
  const { exitCode, stderr } = await certify(["run", ".", ...QUICK], { cwd });
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/wrong\.yaml:4.*shape.*plain, huge, deep/);
  expect(existsSync(join(cwd, "hermes-certify-out"))).toBe(false);
});

test.each([
  [["--shard", "3/2"], /I from 1 to N/],
  [["--jobs", "0"], /whole number/],
  [["--isolation", "jail"], /auto, container, process/],
  [["--pin", "0.1"], /unknown pin 0\.1; allowed values: 0\.19\.0/],
  [["--scenario", "none/*"], /no scenario matches/],
  [["builtin:observer", "--beside", "builtin:observer"], /two plugins are named observer/],
])("run %j is refused", async (args, message) => {
  expect(await certify(["run", ...args], { cwd: folder() })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(message),
  });
});

test("--out replaces a run's own files, and no others", async () => {
  const cwd = folder({ "out/notes.txt": "mine", "taken/result.json": "mine" });
  const run = (out, scenario) =>
    certify(["run", "--pin", "synthetic:0.19.0", "--scenario", scenario, "--out", out], { cwd });
  await run("out", "normal/text");
  const inside = join(resultIn(join(cwd, "out")).cells[0].dir, "remark.txt");
  writeFileSync(join(cwd, "out", inside), "mine");
  expect((await run("out", "normal/turns")).exitCode).toBe(0);
  const left = Object.keys(readAll(join(cwd, "out"))).filter((path) => /normal.text.|notes/.test(path));
  expect(left.sort()).toEqual([join(cwd, "out", inside), join(cwd, "out", "notes.txt")]);
  expect(troubles(resultIn(join(cwd, "out")))).toEqual([]);

  expect(await run("taken", "normal/text")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("not written by a run"),
  });
  expect(readFileSync(join(cwd, "taken", "result.json"), "utf8")).toBe("mine");
});

test("a plugin sees none of the user's keys or homes", async () => {
  const home = folder({ ".hermes/.env": "KEY=private" });
  const body =
    'assert "private" not in repr(os.environ), "leaked"\nassert not os.path.exists(os.path.expanduser("~/.hermes/.env")), "leaked"';
  const env = { OPENAI_API_KEY: "private", HERMES_HOME: join(home, ".hermes", "private") };
  const cwd = plugin(onHook("post_tool_call", body));
  expect(
    (await certify(["run", ".", "--pin", "0.19.0", "--scenario", "provider/no-usage"], { cwd, env })).exitCode,
  ).toBe(0);
  const { findings } = resultIn(join(cwd, "hermes-certify-out"));
  expect(findings).toContainEqual(expect.objectContaining({ check: "interference.raises", verdict: "pass" }));
});

test("scenarios lists the bundled ones and the user's own", async () => {
  const cwd = folder({ "c.yaml": "{}", "scenarios/mine.yaml": "title: My own\nsteps: [turn]\n" });
  const { stdout } = await certify(["scenarios", "normal/text", "own/*", "--contract", "c.yaml"], { cwd });
  expect(stdout.split("\n")).toEqual(["normal/text  One turn with a text reply", "own/mine     My own"]);
});
