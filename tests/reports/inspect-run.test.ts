import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openSource, readAhead } from "../../harness/commands/inspect/homes.ts";
import { exitCodeOf } from "../../harness/index.ts";
import { eventsOf } from "../../harness/model/history.ts";
import { TOKEN_BUCKETS } from "../../harness/model/vocabulary.ts";
import { readLive } from "../../harness/read/home/live-database.ts";
import { columnsOf } from "../../harness/read/home/state-schema.ts";
import { folders, readAll } from "../pins/fixtures.ts";
import { STATE_COLUMNS, STATE_INDEXES } from "../support/hermes-home.ts";
import { copyOf, evidenceIn, referenceRun, type StoredRun, sharedRun } from "../support/shared-runs.ts";
import { inspect } from "./inspector.ts";

const folder = folders();

const run = async (plugin: string, scenario: string) =>
  partsOf(await sharedRun({ plugin, pins: ["0.19.0"], scenarios: [scenario] }));

function partsOf(stored: StoredRun) {
  expect(exitCodeOf(stored.result)).toBe(0);
  const [{ run: recording }] = evidenceIn(stored);
  const wire = eventsOf(recording.history, "wire").filter(({ kind }) => kind === "scripted");
  return { out: stored.dir, wire, home: join(recording.filesDir, "hermes") };
}

test("the usage, subagent and requests of a run are those on its wire", async () => {
  const { out, wire } = await run("builtin:snapshots", "delegation/one-child");
  const before = readAll(out);
  await using inspector = await inspect(out);
  const { json } = inspector;
  expect((await json("/homes")).homes).toMatchObject([{ home: 1, pin: "0.19.0", scenario: "delegation/one-child" }]);

  const sums = TOKEN_BUCKETS.map((bucket) => [bucket, wire.reduce((sum, { usage }) => sum + usage[bucket], 0)]);
  expect((await json("/usage?days=1")).totals).toMatchObject({ api_calls: wire.length, ...Object.fromEntries(sums) });

  const [child, parent] = (await json("/sessions")).items;
  const { children, requests } = await json(`/sessions/${parent.id}`);
  expect(children).toMatchObject([{ id: child.id }]);
  const { messages, tools } = JSON.parse(wire[0].body);
  expect((await json(`/requests/${requests.items[0].id}`)).request_body).toMatchObject({ messages, tools });
  expect(readAll(out)).toEqual(before);
});

test("the receipts plugin's own files show a call that Hermes told no outcome of", async () => {
  const { out } = await run("builtin:receipts", "tools/invalid");
  await using inspector = await inspect(out);
  expect((await inspector.json("/receipts")).gaps).toContainEqual({ name: "outcome_not_reported", count: 1 });
});

test("a home's large files are unpacked when it is opened, so that a damaged one costs no other page", async () => {
  const scenarios = ["normal/text", "normal/turns"];
  const whole = await sharedRun({ plugin: "builtin:observer", pins: ["synthetic:0.19.0"], scenarios });
  const stored = await copyOf(whole, "synthetic:0.19.0", scenarios, folder());
  const [damaged] = openSource(stored.dir).homes;
  writeFileSync(join(damaged.stored, "large.jsonl.br"), "not Brotli");
  await readAhead(openSource(stored.dir));
  await using inspector = await inspect(stored.dir);
  const statusOf = async (page: string) => (await fetch(inspector.url(page))).status;
  const pages = ["/homes", "/sessions?home=1", "/sessions?home=2"];
  expect(await Promise.all(pages.map(statusOf))).toEqual([200, 500, 200]);
});

test("the observer's run is audited as exact, and the homes that tests make up are like Hermes's own", async () => {
  const { out, home } = partsOf(await copyOf(await referenceRun("observer"), "0.19.0", ["normal/turns"], folder()));
  await using inspector = await inspect(out);
  expect((await inspector.json("/audit")).counts).toEqual({ exact: 2, "aggregate-only": 0, unavailable: 0 });
  readLive(join(home, "state.db"), (database) => {
    for (const [table, columns] of Object.entries(STATE_COLUMNS)) expect(columnsOf(database, table)).toEqual(columns);
    const sqlOf = database.prepare("SELECT sql FROM sqlite_master WHERE name = ?").pluck();
    for (const [name, on] of Object.entries(STATE_INDEXES)) expect(sqlOf.get(name)).toContain(on);
  });
});
