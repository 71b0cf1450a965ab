import { afterAll, expect, test } from "vitest";
import { runSuite } from "../../harness/index.ts";
import { eventsOf } from "../../harness/model/history.ts";
import { readStoredFile } from "../../harness/read/evidence-folder.ts";
import { describeFinding, judge, REAL_PIN, Rig, troubles } from "../faults/rig.ts";
import type { Edit } from "../faults/variation.ts";
import { folders } from "../pins/fixtures.ts";
import { changedHermes } from "../record/changed-hermes.ts";
import { twin } from "./twins.ts";

const folder = folders();
const rig = new Rig();
afterAll(() => rig.close());

const run = (files: Record<string, string>, scenarios: string[]) =>
  runSuite({ plugin: folder(files), pins: [REAL_PIN], scenarios, out: folder(), jobs: 2 });

const SCENARIOS = {
  pigeon: "gateway/platform",
  acme: "kinds/model-provider",
  board: "kinds/dashboard",
};

test.concurrent.for<[string, keyof typeof SCENARIOS, Edit[], RegExp[]]>([
  [
    "a connect that cannot take is_reconnect fails",
    "pigeon",
    [[", *, is_reconnect=False", ""]],
    [/inventory.answers fail plugin: .*connect cannot be called: .*is_reconnect/],
  ],
  [
    "a send that answers nothing fails",
    "pigeon",
    [["return SendResult(", "SendResult("]],
    [/inventory.answers fail plugin: .*send answered with the wrong type/],
  ],
  [
    "a connect that is not async fails",
    "pigeon",
    [["async def connect", "def connect"]],
    [/inventory.answers fail plugin: .*connect answered .*that Hermes cannot await/],
  ],
  [
    "a platform with no service is inconclusive",
    "pigeon",
    [["self._mark_connected()\n        return True", "return False"]],
    [/inventory.platform inconclusive plugin: the platform pigeon could not connect/],
  ],
  [
    "a model provider whose method raises fails",
    "acme",
    [['return ["acme-small"]', "return self.models"]],
    [/inventory.answers fail plugin: .*fetch_models raised AttributeError/],
  ],
  [
    "a dashboard that lacks its script, and whose routes cannot be imported, fails",
    "board",
    [
      ["index.js", "bundle.js"],
      ["import sqlite3", "import no_such"],
    ],
    [
      /inventory.dashboard fail plugin: .*No module named 'no_such'.*bundle.js/,
      /claims.routes fail plugin: .*status 404/,
    ],
  ],
])("%s", async ([, name, edits, messages], { expect }) => {
  const found = troubles(judge(await rig.record(SCENARIOS[name], REAL_PIN, folder(twin(name, ...edits)))));
  expect(found.map(describeFinding)).toEqual(messages.map((message) => expect.stringMatching(message)));
});

test("a dashboard is asked for the script's first session, even if another began sooner", async () => {
  const branches = "[[held, { turn: { session: late } }, release], [{ turn: { session: early, calls: [read] } }]]";
  const steps = `[{ hold: { hook: post_tool_call, at: dispatch } }, { parallel: ${branches} }, dashboard]`;
  const { script, run } = await rig.record(`{ title: Late, steps: ${steps} }`, REAL_PIN, folder(twin("board")));
  const [late, early] = script.turns.map(({ sessionId }) => sessionId);
  expect(eventsOf(run.history, "turn-start").map(({ sessionId }) => sessionId)).toEqual([early, late]);
  const log = run.files.find(({ path }) => path === "hermes/logs/agent.log");
  expect(readStoredFile(run, log).toString()).toContain(`/sessions/${late}`);
});

test("a model provider is not blamed for what Hermes logs of the hosts that it cannot reach", async () => {
  // Hermes asks for this provider's prices, whoever registered it.
  const files = twin("acme", ['name="acme"', 'name="openrouter"']);
  const evidence = await rig.record("kinds/model-provider", REAL_PIN, folder(files));
  expect(eventsOf(evidence.run.history, "logged").map(({ message }) => message)).toContainEqual(
    expect.stringMatching(/from OpenRouter/),
  );
  expect(troubles(judge(evidence)).map(describeFinding)).toEqual([]);
});

test("a model provider that cannot be imported fails to load", async () => {
  const { findings } = await run(twin("acme", ["from providers.base", "from no_such"]), ["normal/text"]);
  expect(troubles(findings).map(describeFinding)).toEqual([expect.stringMatching(/load.loads fail plugin: .*no_such/)]);
});

test("the gateway and the kanban board fire their hooks, with canaries in what a user wrote", async () => {
  const recorded = await Promise.all(["gateway/users", "hooks/kanban"].map((id) => rig.record(id)));
  expect(recorded.flatMap((evidence) => troubles(judge(evidence)).map(describeFinding))).toEqual([]);
  const classesIn = (hook: string) =>
    recorded.flatMap(({ run, script }) => {
      const seen = eventsOf(run.history, "dispatch").find((dispatch) => dispatch.hook === hook);
      const canaries = Object.values(seen?.canaries ?? {}).flat();
      return seen
        ? [
            ...new Set(script.canaries.filter(({ text }) => canaries.includes(text)).map((each) => each.contentClass)),
          ].sort()
        : [];
    });
  expect(classesIn("pre_gateway_dispatch")).toEqual(["prompt", "sender_id"]);
  expect(classesIn("kanban_task_completed")).toEqual(["child_summary"]);
  expect(classesIn("kanban_task_blocked")).toEqual(["error_text"]);
});

test("a gateway that adds a session's totals again at each turn fails reconcile.state", async () => {
  const before = "            await self.async_session_store.update_session(\n";
  const again = `            await self._session_db.update_token_counts(
                session_entry.session_id, input_tokens=agent_result.get("input_tokens", 0))\n`;
  const pin = await changedHermes(folder(), { "gateway/run.py": [[before, again + before]] });
  expect(troubles(judge(await rig.record("gateway/users", pin)))).toContainEqual(
    expect.objectContaining({ check: "reconcile.state", verdict: "fail", blame: "hermes" }),
  );
});
