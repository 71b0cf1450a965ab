import { PassThrough } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import { expect, test, vi } from "vitest";
import { aCoverage, aFinding, aPin, aResult } from "../../tests/support/results.ts";
import { createProgress } from "../cli/progress.ts";
import type { RunResult } from "../model/result.ts";
import { renderTerminal } from "./terminal.ts";

const verbose = (result: RunResult) => renderTerminal(result, false, undefined, { verbose: true });

const failure = (n: number) =>
  aFinding({
    scenario: `normal/${n}`,
    verdict: "fail",
    message: `call-${n} was lost`,
    expected: "Every event is recorded.",
    remedy: "Declare it:",
    declare: { limitations: [{ id: "lossy" }] },
    replay: `hermes-certify run --scenario normal/${n}`,
  });

test("the same failure in many scenarios is told once, in full", () => {
  const text = renderTerminal(aResult({ findings: Array.from({ length: 40 }, (_, n) => failure(n)) }), false);
  expect(/^FAIL.*?\n\n/ms.exec(text)?.[0]).toBe(
    `FAIL delivery.events
  expected  Every event is recorded.
  seen      call-0 was lost (40 times)
  in        normal/0, normal/1, normal/2, normal/3 and 36 more on 0.19.0
  fault     the plugin's
  do        Declare it:
  or allow  limitations:
              - id: lossy
  replay    hermes-certify run --scenario normal/0

`,
  );
  expect(text.match(/^FAIL/gm)).toHaveLength(1);
});

test("a cell shows its worst verdict, and one that did not run is no pass", () => {
  const findings = [aFinding(), aFinding({ verdict: "inconclusive", message: "it timed out" })];
  const pins = [aPin({ status: "not-certified", reasons: ["a check was inconclusive"] }), aPin({ name: "0.20.1" })];
  const text = verbose(aResult({ findings, pins, knownPins: ["0.19.0", "0.21.0"] }));
  expect(text).toMatch(/normal\/text +inconcl\. +not run/);
  expect(text).toContain("it timed out");
  expect(text).toMatch(/0\.19\.0: not certified.*\n {2}This run cannot certify: a check was inconclusive/);
  expect(text).toContain("Not run on real Hermes: 0.21.0.");
});

test("a pass is a few lines, and the matrix waits for --verbose", () => {
  const findings = Array.from({ length: 70 }, (_, n) => aFinding({ scenario: `normal/${n}` }));
  expect(renderTerminal(aResult({ findings }), false).split("\n").length).toBeLessThan(10);
  expect(verbose(aResult({ findings }))).toMatch(/normal\/69 +pass/);
});

test("past the first problems each gets one line, unless --verbose", () => {
  const findings = Array.from({ length: 9 }, (_, n) => ({ ...failure(n), check: `claims.c${n}` }));
  const text = renderTerminal(aResult({ findings }), false);
  expect([text.match(/^FAIL/gm)?.length, text.match(/replay/g)?.length]).toEqual([9, 4]);
  expect(verbose(aResult({ findings })).match(/replay/g)).toHaveLength(9);
});

test("a repeated run names the seeds that fail", () => {
  const findings = [10, 9, 9].map((seed) => aFinding({ verdict: "fail", seed }));
  expect(renderTerminal(aResult({ findings, repeat: 20 }), false)).toContain("  seeds     2 of 20: 9, 10\n");
});

test("colour changes nothing else", () => {
  const result = aResult({ findings: [failure(1)] });
  expect(renderTerminal(result, true)).toContain("\u001b[31m");
  expect(stripVTControlCharacters(renderTerminal(result, true)).replace(/ +$/gm, "")).toBe(
    renderTerminal(result, false),
  );
});

test("progress in a log is a few plain lines", () => {
  const stream = new PassThrough();
  const progress = createProgress(stream);
  progress.note("Installing \u001b[2J");
  for (let done = 1; done <= 200; done++) progress.update({ pin: "0.19.0", scenario: "a", done, total: 200 });
  progress.stop();
  const lines = String(stream.read()).trimEnd().split("\n");
  expect([lines.length, lines[0], lines.at(-1)]).toEqual([11, "Installing \\u001b[2J", "200/200  0.19.0  a"]);
});

test("the entries that several failures offer are printed as one", () => {
  const remedy = (behaviour: object) => ({ remedy: "Declare it:", declare: { pins: [{ name: "0.19.0", behaviour }] } });
  const gap = { on: "b", id: "b", seen: "b", blame: "hermes" as const, ...remedy({ unobserved: ["b"] }) };
  const findings = [
    aFinding({ verdict: "fail", blame: "hermes", ...remedy({ unobserved: ["a"] }), gaps: [gap] }),
    aFinding({
      verdict: "fail",
      blame: "hermes",
      ...remedy({ reload: "window", unobserved: ["a"] }),
      scenario: "other",
    }),
  ];
  expect(renderTerminal(aResult({ findings }), false)).toContain(`  do        Declare it:
  or allow  pins:
              - name: 0.19.0
                behaviour:
                  unobserved: [a, b]
                  reload: window

`);
});

test("what the dispatcher suppressed is counted for each hook, apart from the plugin's own drops", () => {
  const coverage = [aCoverage({ suppressed: 7, dropped: 2 }), aCoverage({ suppressed: 1, lost: 3 }, "count")];
  const pins = [aPin({ name: "synthetic:0.20.6", dispatcher: "latch", coverage })];
  const text = verbose(aResult({ pins }));
  expect(text).toMatch(
    /suppressed by the dispatcher \/ dropped.*\n.*\n.*\n {2}post_tool_call \(tool.end\) +8 \/ 2 \/ 3\n/,
  );
  expect(text).toContain("Not yet compared with a real pin: the latch rules.");
});

test("a narrow terminal gets wrapped sentences and whole commands", () => {
  const [message, replay] = ["was lost ".repeat(20).trim(), `hermes-certify run ${"--pin a ".repeat(12)}--seed 1`];
  const text = renderTerminal(aResult({ findings: [aFinding({ verdict: "fail", message, replay })] }), false, 60);
  expect(text.split("\n").filter((line) => line.length > 60 && !line.startsWith("--verbose"))).toEqual([
    `  replay    ${replay}`,
  ]);
  expect(text.replace(/\s+/g, " ")).toContain(message);
});

test("progress on a terminal is a live line", async () => {
  vi.stubEnv("TERM", "xterm");
  const stream = Object.assign(new PassThrough(), { isTTY: true });
  const progress = createProgress(stream);
  progress.update({ pin: "0.19.0", scenario: "a", done: 1, total: 2 });
  await vi.waitFor(() => expect(String(stream.read())).toContain("█░░░░░░░░░░ 1/2  0.19.0  a"), 30_000);
  progress.stop();
  expect(stripVTControlCharacters(String(stream.read()))).toBe("");
});

test("a limitation's lines are shown for the first problem, and for all under --verbose", () => {
  const gaps = [{ on: "file", id: "a", blame: "plugin" as const, seen: "it" }];
  const findings = ["delivery.recorded", "privacy.permissions"].map((check) =>
    aFinding({ check, verdict: "fail", gaps }),
  );
  const offers = (verbose: boolean) =>
    renderTerminal(aResult({ findings }), false, undefined, { verbose }).match(/(?<=or allow {2})\S+/g);
  expect([offers(false), offers(true)]).toEqual([
    ["limitations:", "hermes-certify"],
    ["limitations:", "limitations:"],
  ]);
});
