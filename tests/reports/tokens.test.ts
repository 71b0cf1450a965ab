import { h } from "preact";
import { render } from "preact-render-to-string";
import { afterAll, expect, test } from "vitest";
import type { Evidence } from "../../harness/model/evidence.ts";
import { TimelineView } from "../../harness/report/html/timeline.tsx";
import { Tokens } from "../../harness/report/html/tokens.tsx";
import { judge, Rig, troubles } from "../faults/rig.ts";
import { inHook, type Variation } from "../faults/variation.ts";

const PIN = "synthetic:0.19.0";
const rig = new Rig();
afterAll(() => rig.close());

const textsOf = (html: string, pattern: RegExp): string[] =>
  [...html.matchAll(pattern)].map(([, inner]) => inner.replace(/<[^>]+>/g, ""));

function tokensOf(evidence: Evidence) {
  const html = render(h(Tokens, { evidence, failed: troubles(judge(evidence)).length > 0, limitations: [] }));
  return {
    html,
    notes: textsOf(html, /<li>(.*?)<\/li>/g),
    sessions: textsOf(html, /<td rowspan="\d"><b>(.*?)<\/b>/g),
    points: textsOf(html, /<td class="quiet">(.*?)<\/td>/g),
  };
}

test("a session whose ledger lost every request is flagged, under the name that the timeline gives it", async () => {
  const evidence = await rig.record("delegation/one-child", PIN, { edits: [inHook("post_api_request", "return")] });
  const { html, notes, sessions } = tokensOf(evidence);
  expect(notes).toEqual(
    ["session main", "subagent"].map((name) => `${name} The ledger lacks 2 requests that the plugin lost.`),
  );
  expect(html).toMatch(/<span class="chip fail">−[\d,]+<\/span> 0</);
  const lanes = textsOf(render(h(TimelineView, { evidence })), /<div class="lanes"><b>(.*?)<\/b>/g);
  expect(lanes).toEqual(expect.arrayContaining(sessions));
});

const AT_EXIT: Omit<Variation, "name" | "scenario"> = {
  plugin: "sessions",
  edits: [["    save()\n", ""]],
  contract: { flush: { when: "exit" } },
};

test.each([
  ["provider/length", { edits: [] }, /The ledger lacks 1 request that Hermes never reported\.$/],
  ["faults/kill-and-restart", AT_EXIT, /Its process was killed/],
])("a shortfall in %s, which fails nothing, has its reason", async (scenario, variation, reason) => {
  const { html, notes } = tokensOf(await rig.record(scenario, PIN, variation));
  expect(notes).toContainEqual(expect.stringMatching(reason));
  expect([html.includes("chip limited"), html.includes("chip fail")]).toEqual([true, false]);
});

test("where the figures agree there is no note, and with no ledger no row for one", async () => {
  const evidence = await rig.record("normal/text", PIN, { edits: [] });
  expect(tokensOf(evidence)).toMatchObject({ notes: [], points: ["wire", "state.db", "ledger"] });
  const contract = { ...evidence.contract, ledgers: [] };
  expect(tokensOf({ ...evidence, contract }).points).toEqual(["wire", "state.db"]);
});
