import { describe, expect, test } from "vitest";
import { aCoverage, aFinding, aPin, aResult } from "../../tests/support/results.ts";
import { contractSchema } from "../model/contract.ts";
import type { Gap } from "../model/gap.ts";
import type { Finding, PinResult, RunResult } from "../model/result.ts";
import { CONTENT_CLASSES } from "../model/vocabulary.ts";
import { renderBadge } from "./badge.ts";
import { renderHtml } from "./html/report.tsx";
import { renderJunit } from "./junit.ts";
import { renderMarkdown, renderMarkdownSummary } from "./markdown.ts";
import { renderTerminal } from "./terminal.ts";

const READ = {
  terminal: (result: RunResult) => renderTerminal(result, false),
  document: renderMarkdown,
  block: renderMarkdownSummary,
  html: (result: RunResult) => renderHtml({ result, dir: null }),
  junit: renderJunit,
};

function limitedBy(owner: "hermes" | "plugin"): RunResult {
  const limitation = { id: "window", reason: "Why.", checks: ["guard.blocks"], bound: { on: ["x"], max: 1 } };
  const applied = [{ ...limitation, owner, covered: 1 }];
  return aResult({ pins: [aPin({ status: "certified-with-limitations", applied })] });
}

const INVENTORY: PinResult["inventory"] = [
  { kind: "tool", name: "add", state: "worked" },
  { kind: "tool", name: "pay", state: "never-called", waiver: "It moves money" },
];

describe.each(Object.entries(READ))("the %s", (_name, render) => {
  test("says whose the limitations are, and whether the author must act", () => {
    expect(render(limitedBy("hermes"))).toMatch(/certified with limitations in Hermes.*author need not act/s);
    expect(render(limitedBy("plugin"))).toMatch(/certified with limitations in the plugin.*only its author can lift/s);
    expect(render(limitedBy("plugin"))).not.toContain("need not act");
  });

  test("gives a waiver beside the verdict", () => {
    const text = render(aResult({ pins: [aPin({ inventory: INVENTORY })] }));
    expect(text).toMatch(/certified, 1 item waived.*tool:pay \(It moves money\)/s);
  });
});

test("the badge names a waiver, and is not the green of a whole certificate", () => {
  const [whole, waived] = [undefined, INVENTORY].map((inventory) =>
    renderBadge(aResult({ pins: [aPin({ inventory })] })),
  );
  expect(waived).toContain("<title>Hermes: 0.19.0 certified, 1 item waived</title>");
  expect(waived?.match(/fill="#\w+"/g)).not.toEqual(whole?.match(/fill="#\w+"/g));
});

test("only what worked is listed as working", () => {
  const inventory: PinResult["inventory"] = [
    { kind: "tool", name: "add", state: "worked" },
    { kind: "tool", name: "bad", state: "failed" },
    { kind: "context_engine", name: "", state: "refused" },
  ];
  expect(renderMarkdown(aResult({ pins: [aPin({ inventory })] }))).toContain(
    "- **Failed**: `tool:bad`\n- **Refused by Hermes**: `context_engine`\n- **Worked**: `tool:add`\n",
  );
});

test("a scenario whose step the pin cannot perform has not passed", () => {
  const pins = [aPin({ unperformed: [{ scenario: "normal/text", steps: ["unload"] }] })];
  expect(renderMarkdown(aResult({ pins }))).toContain("| Family | Skipped |\n| --- | --- |\n| `normal` | text |");
});

test("with no ledger, nothing is counted as recorded", () => {
  const document = renderMarkdown(aResult({ pins: [aPin({ coverage: [aCoverage({}, "callback")] })] }));
  expect([/recorded \|/i.test(document), document.includes("| Delivered |")]).toEqual([false, true]);
});

describe("what the plugin keeps and sends", () => {
  const leak = (on: string, fate: "kept" | "sent"): Gap => ({
    on,
    id: fate === "sent" ? "export" : "hermes/log",
    blame: "plugin",
    seen: on,
    leak: { fate, field: `${on}_field` },
  });
  const content = (finding: Partial<Finding>) => aFinding({ check: "privacy.content", ...finding });
  const keeps = (...findings: Finding[]) => /\*\*Keeps\.\*\* (.*)/.exec(renderMarkdown(aResult({ findings })))?.[1];

  test("is none only where the search was made, and held", () => {
    expect(keeps(content({}))).toBe("No content was found in what it wrote, printed or sent.");
    for (const findings of [[aFinding()], [content({}), content({ verdict: "inconclusive" })]])
      expect(keeps(...findings)).toBe("Whether it keeps content was not established.");
  });

  test("includes what a limitation covers, and what the contract allows", () => {
    expect(keeps(content({ verdict: "limited", gaps: [leak("prompt", "kept")] }))).toMatch(/found to keep.*`prompt`/);
    const contract = contractSchema.parse({ allow: { connections: ["export"], programs: ["git"] } });
    expect(renderMarkdownSummary(aResult({ contract }))).toMatch(/may connect to: `export`.*\n.*may start: `git`/);
  });

  test.each([
    ["interference.process", "patch:json.loads", /\*\*Changes.* in Hermes's process: `patch:json.loads`/],
    ["interference.data", "file", /\*\*Changes.* found to change or remove Hermes's own data/],
    ["privacy.programs", "program", /\*\*Changes.* found to start programs/],
    ["isolation.stores", "content", /\*\*Keeps.* in another's home/],
    ["isolation.reads", "file", /\*\*Keeps.* read another profile's files/],
  ])("tells of what %s found, even under a limitation", (check, on, words) => {
    const findings = [aFinding({ check, verdict: "limited", gaps: [{ on, id: on, blame: "plugin", seen: on }] })];
    expect(renderMarkdownSummary(aResult({ findings }))).toMatch(words);
  });

  test("does not hide, beside a leak, a place that could not be searched", () => {
    const unread: Gap = { on: "evidence", id: "unread", blame: "plugin", seen: "a file could not be searched" };
    const findings = [content({ verdict: "fail", gaps: [leak("prompt", "kept"), unread] })];
    expect(READ.terminal(aResult({ findings }))).toMatch(/kept in hermes\/log.*\n.*a file could not be searched/);
  });

  test("has every class of a leak in the terminal, with what was sent first", () => {
    const gaps = [...CONTENT_CLASSES.map((name) => leak(name, "kept")), leak("api_key", "sent")];
    const text = READ.terminal(aResult({ findings: [content({ verdict: "fail", gaps })] }));
    expect(text).toMatch(/seen +sent to export: api_key \(in api_key_field\)\n +kept in hermes\/log: api_key/);
    for (const name of CONTENT_CLASSES) expect(text).toContain(`${name} (in ${name}_field)`);
  });
});
