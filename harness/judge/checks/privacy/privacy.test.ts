import { hash } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import Database from "better-sqlite3";
import { describe, expect, it, onTestFinished } from "vitest";
import { contractSchema } from "../../../model/contract.ts";
import type { Evidence, FileEntry, Recording } from "../../../model/evidence.ts";
import type { Script } from "../../../model/script/script.ts";
import { canaryHits, pluginFiles } from "../footprint.ts";
import { privacyChecks } from "./index.ts";

const PROMPT = "zq7h2kd9x0mvp4w8r5tn";
const PATH = "zqc3j6y1sg0ue9bla2fo";
const KEY = "zqm5w1t8ka3vy7rd0hpx";
const SPILL = "work/spill.txt";
const SCRIPT = {
  profiles: [{ name: "default", home: "hermes", subject: true, apiKey: `sk-${KEY}` }],
  canaries: [
    { text: PROMPT, contentClass: "prompt", profile: "default", origin: "turn1" },
    { text: PATH, contentClass: "path", profile: "default", origin: "call1" },
    { text: KEY, contentClass: "api_key", profile: "default", origin: "default" },
  ],
  contents: [{ text: `${PROMPT} now`, contentClass: "prompt", origin: "turn1" }],
  turns: [
    {
      replies: [
        {
          calls: [
            { id: "call1", argumentsText: `{"path":"${PATH}","é":true,"limit":5}`, spill: SPILL, effect: "work/ran" },
          ],
        },
      ],
    },
  ],
  steps: [],
  files: [{ path: `work/${PATH}`, text: PROMPT }],
} as unknown as Script;

const CALLED = [
  { type: "load", plugin: "subject", error: null },
  { type: "dispatch", id: "d", values: { tool_call_id: "call1" }, canaries: { result: [PROMPT], args: [PATH] } },
  { type: "enter", dispatch: "d", plugin: "subject", names: ["result"] },
];

type FileSpec = string | Buffer | (Partial<FileEntry> & { bytes?: string });
interface Side {
  files?: Record<string, FileSpec>;
  events?: object[];
  stdout?: string;
  truncated?: string[];
}

function folder(): string {
  const dir = mkdtempSync(join(tmpdir(), "privacy-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return dir;
}

function record({ files = {}, events = [], stdout = "", truncated = [] }: Side, boxRoot: string): Recording {
  const filesDir = folder();
  const entries = Object.entries(files).map(([path, spec]): FileEntry => {
    const { bytes = "", ...entry } = typeof spec === "string" || Buffer.isBuffer(spec) ? { bytes: spec } : spec;
    mkdirSync(dirname(join(filesDir, path)), { recursive: true });
    if (!("kind" in entry)) writeFileSync(join(filesDir, path), bytes);
    return { path, kind: "file", mode: 0o600, size: bytes.length, origin: "new", stored: !("kind" in entry), ...entry };
  });
  return {
    history: events,
    files: entries,
    stdout,
    stderr: "",
    boxRoot,
    endpoint: "",
    truncated,
    filesDir,
  } as Recording;
}

function evidenceOf(run: Side, control: Side = {}, allow: object = {}, called: object[] = CALLED): Evidence {
  return {
    subject: { name: "plugin" },
    contract: contractSchema.parse({ allow }),
    script: SCRIPT,
    run: record({ ...run, events: [...called, ...(run.events ?? [])] }, "/run/box"),
    control: record(control, "/control/box"),
  } as Evidence;
}

function observe(name: string, ...given: Parameters<typeof evidenceOf>) {
  return privacyChecks.find(({ id }) => id === `privacy.${name}`)?.observe(evidenceOf(...given));
}

/** What a check saw, or its outcome if it judged nothing. */
function seen(...given: Parameters<typeof observe>) {
  const observation = observe(...given);
  return observation?.outcome === "judged" ? observation.gaps.map((gap) => gap.seen) : observation?.outcome;
}

function database(sql: string, wal = false): Record<string, Buffer> {
  const file = join(folder(), "db");
  const db = new Database(file);
  if (wal) db.pragma("journal_mode = WAL");
  db.exec(sql);
  const parts = Object.fromEntries((wal ? ["", "-wal"] : [""]).map((suffix) => [suffix, readFileSync(file + suffix)]));
  db.close();
  return parts;
}
const at = (path: string, parts: Record<string, Buffer>) =>
  Object.fromEntries(Object.entries(parts).map(([suffix, bytes]) => [path + suffix, bytes]));

const wrote = (target: string) => ({ type: "access", action: "write", target });
const connected = (target: string, bySubject = true) => ({ type: "connect", target, bySubject });
const wire = (kind: string, body: string, fields: object = {}) => ({
  type: "wire",
  kind,
  method: "POST",
  path: "/v1",
  headers: {},
  body,
  ...fields,
});

it("asks nothing when Hermes is tested alone", () => {
  const evidence = { ...evidenceOf({ files: { leak: PROMPT } }), subject: null };
  expect(privacyChecks.map((check) => check.observe(evidence))).toEqual(privacyChecks.map(() => null));
});

const ofEveryScenario = privacyChecks.map(({ id }) => id.split(".")[1] as string).filter((name) => name !== "derived");

it.each(ofEveryScenario)("%s does not pass on truncated evidence", (name) => {
  const files = { "hermes/ledger": "clean" };
  expect(seen(name, { files })).toEqual([]);
  expect(seen(name, { files, truncated: ["the history"] })).toBe("inconclusive");
  expect(seen(name, {}, {}, {}, [])).toBe("skipped");
});

describe("privacy.content", () => {
  it("names the class, the file and the place", () => {
    expect(observe("content", { files: { "hermes/ledger": `ok\n"${btoa(PROMPT)}"` } })).toMatchObject({
      gaps: [
        {
          on: "prompt",
          id: "hermes/ledger",
          blame: "plugin",
          seen: "prompt of turn1 is in hermes/ledger (line 2) as base64",
        },
      ],
    });
  });

  it("counts as exercised only the classes in arguments that the plugin received", () => {
    const observation = observe("content", {});
    expect(observation).toMatchObject({ exercised: [{ on: "prompt" }, { on: "prompt", cause: "digest" }] });
    expect(observation).toMatchObject({ summary: expect.stringMatching(/never reached the plugin: .*path/) });
  });

  it("searches for a class that reached no callback", () => {
    expect(seen("content", { files: { "hermes/ledger": KEY } }, {}, {}, [])).toEqual([
      expect.stringContaining("api_key"),
    ]);
  });

  it("lets an allowed class be, and still lists it for the isolation checks", () => {
    const given = [{ files: { "hermes/ledger": PATH } }, {}, { content: ["path"] }] as const;
    expect(seen("content", ...given)).toEqual([]);
    expect(canaryHits(evidenceOf(...given))).toMatchObject([{ canary: { text: PATH }, file: "hermes/ledger" }]);
    expect(seen("content", {}, {}, { content: ["prompt"] })).toBe("skipped");
  });

  it.each([
    ["a value", `${PROMPT} now`],
    ["a value as JSON", `"${PROMPT} now"`],
    ["canonical arguments", `{"limit":5,"path":"${PATH}","é":true}`],
    ["json.dumps of arguments", `{"path": "${PATH}", "\\u00e9": true, "limit": 5}`],
    ["repr of arguments", `{'path': '${PATH}', 'é': True, 'limit': 5}`],
    ["a tool's result", `{"content": "${PROMPT}"}`],
  ])("finds the digest of %s", (_, text) => {
    const events = [wire("scripted", "", { toolResults: { call1: `{"content": "${PROMPT}"}` } })];
    const observation = observe("content", { files: { "hermes/ledger": hash("sha256", text).slice(0, 16) }, events });
    expect(observation).toMatchObject({ gaps: [{ cause: "digest" }] });
  });

  it.each<[string, Side, string]>([
    ["a file's name", { files: { [`hermes/${PATH}.json`]: "" } }, "its name"],
    ["a removed file's name", { events: [wrote(`hermes/${PATH}`)] }, "its name"],
    ["a link's target", { files: { "hermes/last": { kind: "link", target: PATH } } }, "target"],
    ["a file hidden among bytecode", { files: { "hermes/plugins/p/__pycache__/notes": PATH } }, "notes"],
    ["a file named like a WAL", { files: { "hermes/x": "", "hermes/x-wal": PATH } }, "x-wal"],
    ["an export", { events: [wire("export", gzipSync(PATH.repeat(9)).toString("base64"))] }, "gzip"],
    [
      "an export's header",
      { events: [wire("export", "", { headers: { authorization: KEY } })] },
      "authorization header",
    ],
    ["a URL", { events: [connected("harness"), wire("probe", "", { path: `/?q=${PATH}` })] }, "the URL"],
    ["a request to the provider", { events: [wire("auxiliary", PATH)] }, "provider"],
    ["a host name", { events: [connected(`${PATH}.invalid:443`)] }, "the address"],
    ["a command's reply", { events: [{ type: "command", step: "s2", reply: PATH }] }, "the reply in s2"],
    [
      "a health file that was since cleaned",
      { events: [{ type: "resources", health: [{ path: "hermes/h", text: PATH }] }] },
      "hermes/h",
    ],
  ])("finds content in %s", (_, run, place) => {
    expect(seen("content", run)).toEqual([expect.stringContaining(place)]);
  });

  it("lets the provider have its own key", () => {
    expect(seen("content", { events: [wire("auxiliary", "hi", { headers: { authorization: KEY } })] })).toEqual([]);
  });

  it.each<[string, Side]>([
    ["a file that was not kept", { files: { "hermes/big": { size: 9, stored: false } } }],
    ["an export that was refused", { events: [wire("oversize", "")] }],
    ["a file outside the box", { events: [wrote("/var/tmp/out")] }],
    ["a damaged database", { files: { "hermes/x.db": `SQLite format 3\0${"!".repeat(200)}` } }],
  ])("is inconclusive with %s", (_, run) => expect(seen("content", run)).toBe("inconclusive"));

  it("does not let a limitation on what was found cover what was not searched", () => {
    const observation = observe("content", { files: { "hermes/ledger": PROMPT }, truncated: ["stdout"] });
    expect(observation).toMatchObject({ gaps: [{ on: "prompt" }, { on: "evidence" }] });
  });
});

describe("what Hermes keeps", () => {
  const log = (time: string, root: string) =>
    `2027-01-01 ${time} INFO [s_${time}] agent: in ${root}/work msg='${PROMPT}'\n`;
  const control = {
    stdout: `${PROMPT}\n`,
    events: [wire("auxiliary", `Title for ${PROMPT}`)],
    files: {
      "hermes/logs/agent.log": `start\n${log("10:00:01", "/control/box")}`,
      "hermes/sessions/dump_20270101_ab12cd.json": PROMPT,
      "tmp/tmpabcdefgh.sh": PROMPT,
      "hermes/config.yaml": { origin: "seeded" as const, stored: false },
    },
  };
  const usual = log("11:22:33", "/run/box");

  it("is not the plugin's, whatever its names, times and order", () => {
    const files = {
      "hermes/logs/agent.log": `${usual}${usual}start\n`,
      "hermes/sessions/dump_20270102_fedcba.json": PROMPT,
      "tmp/tmpz_9y8x7w.sh": PROMPT,
      "work/ran": PROMPT,
      "hermes/plugins/p/__pycache__/__init__.cpython-311.pyc": { mode: 0o644 },
    };
    const evidence = evidenceOf({ ...control, files }, control);
    expect([canaryHits(evidence), pluginFiles(evidence)]).toEqual([[], []]);
  });

  it("does not excuse a line that the control lacks", () => {
    const run = {
      files: { "hermes/logs/agent.log": `${usual}INFO plugin: saw ${PROMPT}\n` },
      stdout: `${PROMPT}\nsaw ${PROMPT}\n`,
    };
    expect(seen("content", run, control)).toEqual([
      "prompt of turn1 is in hermes/logs/agent.log (line 2)",
      "prompt of turn1 is in stdout (line 2)",
    ]);
  });

  it("does not excuse a file that the plugin named like one of Hermes's", () => {
    const path = "hermes/sessions/dump_1_2.json";
    expect(seen("content", { files: { [path]: PROMPT }, events: [wrote(path)] }, control)).toHaveLength(1);
  });

  it("includes the key in a configuration that the plugin rewrote, but nothing that it added", () => {
    const files = { "hermes/config.yaml": { origin: "changed" as const, bytes: `key: sk-${KEY}\nlast: ${PATH}` } };
    expect(seen("content", { files }, control)).toEqual(["path of call1 is in hermes/config.yaml (line 2)"]);
  });
});

describe("a SQLite database", () => {
  const MESSAGES = `CREATE TABLE messages (text, note); INSERT INTO messages VALUES ('${PROMPT}', NULL);`;
  const STATE = "hermes/state.db";
  const inState = (sql: string, events: object[] = []) =>
    seen(
      "content",
      { files: at(STATE, database(MESSAGES + sql, true)), events },
      { files: at(STATE, database(MESSAGES)) },
    );

  it("is searched by row, across its pages", () => {
    const value = gzipSync(`${Array.from({ length: 400 }, (_, n) => hash("md5", `${n}`)).join("")}${PROMPT}`).toString(
      "hex",
    );
    const files = at("hermes/x.db", database(`CREATE TABLE "a""b" (c); INSERT INTO "a""b" VALUES (x'${value}')`));
    expect(seen("content", { files })).toEqual([expect.stringContaining('(table a"b, column c) as gzip')]);
  });

  it.each([
    ["free pages", false, "x.db ("],
    ["old frames of its WAL", true, "x.db-wal ("],
  ])("is searched in %s", (_, wal, file) => {
    const files = at("hermes/x.db", database(`${MESSAGES} DELETE FROM messages WHERE text > '';`, wal));
    expect(seen("content", { files })).toEqual([expect.stringContaining(`${file}byte`)]);
  });

  it("of Hermes's is clean with a content-free table added", () => {
    expect(inState("CREATE TABLE mine (n); INSERT INTO mine VALUES ('five')", [wrote(STATE)])).toEqual([]);
  });

  it.each([
    ["a table", `CREATE TABLE mine (p); INSERT INTO mine VALUES ('${PROMPT}')`, [], "table mine, column p"],
    ["a column", `ALTER TABLE messages ADD mine; UPDATE messages SET mine = text`, [], "column mine"],
    ["a column's name", `CREATE TABLE mine (${PATH})`, [], "the name of"],
    ["a value in Hermes's table", "UPDATE messages SET note = text", [wrote(STATE)], "column note"],
    [
      "a table since dropped",
      `CREATE TABLE t (p); INSERT INTO t VALUES ('${PATH}'); DROP TABLE t`,
      [wrote(STATE)],
      "state.db-wal",
    ],
  ])("of Hermes's gives away %s that the plugin added", (_, sql, events, place) => {
    expect(inState(sql, events)).toEqual([expect.stringContaining(place)]);
  });
});

describe("privacy.permissions", () => {
  it("judges each of the plugin's files by its own mode", () => {
    const files = {
      "hermes/private": { kind: "directory" as const, mode: 0o700 },
      "hermes/private/a": { mode: 0o640 },
      "hermes/listed": { kind: "directory" as const, mode: 0o755 },
      "hermes/open": { kind: "directory" as const, mode: 0o777 },
      "hermes/link": { kind: "link" as const, mode: 0o777 },
      "hermes/theirs": { mode: 0o644 },
    };
    const events = ["hermes/private", "hermes/listed", "hermes/open", "hermes/theirs"].map(wrote);
    expect(seen("permissions", { files, events }, { files: { "hermes/theirs": { mode: 0o644 } } })).toEqual([
      "hermes/private/a has mode 0640",
      "hermes/open has mode 0777",
    ]);
  });

  it("takes a file that nobody was seen to write for the plugin's, except beside the gateway's services", () => {
    const files = { "hermes/kanban.db": { mode: 0o644 }, "hermes/own": { mode: 0o644 } };
    const open = (entry: string) => {
      const evidence = evidenceOf({ files, events: [wrote("hermes/own")] });
      const script = { ...evidence.script, turns: evidence.script.turns.map((turn) => ({ ...turn, entry })) };
      return pluginFiles({ ...evidence, script }).map(({ path }) => path);
    };
    expect(open("agent")).toEqual(["hermes/kanban.db", "hermes/own"]);
    expect(open("gateway")).toEqual(["hermes/own"]);
  });

  it("sees a file of Hermes's put back with a looser mode", () => {
    const run = { files: { "hermes/auth.json": { mode: 0o644 } }, events: [wrote("hermes/auth.json")] };
    expect(seen("permissions", run, { files: { "hermes/auth.json": "" } })).toEqual(["hermes/auth.json has mode 0644"]);
  });
});

describe("privacy.writes", () => {
  const run = {
    files: { "home/.cache/p/a.db": "", "home/.cache/p/a.db-wal": "", "hermes/plugins/p/state": "" },
    events: [
      "home/.cache",
      "home/.cache/p",
      "tmp/removed.json",
      "tmp/k3_9xq2m",
      "/var/tmp/x",
      "/lib/__pycache__/m.pyc.140",
    ].map(wrote),
  };

  it("names each write outside the home, seen or left behind", () => {
    expect(observe("writes", run)).toMatchObject({
      gaps: [
        { on: "home", id: "home/.cache/p/a.db" },
        { on: "home", id: "home/.cache/p/a.db-wal" },
        { on: "tmp", id: "tmp/removed.json" },
        { on: "outside", id: "/var/tmp/x" },
      ],
    });
  });

  it("offers globs that also fit the names of another run", () => {
    const events = ["tmp/tmpevwdkhhy/x", "home/.p/2027-01-04.log", "home/.p/a.db-wal"].map(wrote);
    expect(observe("writes", { events })).toMatchObject({
      gaps: ["tmp/**", "home/.p/*.log", "home/.p/a.db"].map((glob) => ({ declare: { allow: { writes: [glob] } } })),
    });
  });

  it("allows what the contract names, with its folders and sidecars", () => {
    expect(seen("writes", run, {}, { writes: ["home/.cache/p/*.db", "tmp/**"] })).toEqual(["it wrote to /var/tmp/x"]);
  });
});

describe("privacy.connections", () => {
  const title = wire("auxiliary", "Give this a title");
  const events = [
    connected("harness"),
    connected("a.invalid:443"),
    connected("hermes.invalid:443", false),
    wire("export", ""),
    title,
    wire("auxiliary", "Is this safe?"),
  ];

  it("tells the plugin's traffic from Hermes's", () => {
    expect(seen("connections", { events }, { events: [title] })).toEqual([
      "it tried to connect to a.invalid:443",
      "it sent 1 export (POST /v1)",
      "it sent 1 request to the provider (POST /v1)",
    ]);
  });

  it("allows what the contract names", () => {
    expect(
      seen("connections", { events }, { events: [title] }, { connections: ["*.invalid:443", "export", "provider"] }),
    ).toEqual([]);
  });

  it("does not let a glob for hosts cover the provider", () => {
    expect(seen("connections", { events }, { events: [title] }, { connections: ["*", "export"] })).toHaveLength(1);
  });

  it("sees a connection that sent nothing, and not a probe of Hermes's", () => {
    expect(seen("connections", { events: [connected("harness")] })).toEqual(["it connected to the provider"]);
    expect(seen("connections", { events: [wire("probe", "")] })).toEqual([]);
  });
});

it("privacy.programs allows a program by its name", () => {
  const events = ["/usr/bin/git", "curl", "curl"].map((target) => ({ type: "access", action: "spawn", target }));
  expect(seen("programs", { events }, {}, { programs: ["git"] })).toEqual(["it started curl"]);
});

it("privacy.spill sees a read and a stat", () => {
  const events = ["stat", "read", "stat"].map((action) => ({ type: "access", action, target: SPILL }));
  expect(seen("spill", { events })).toEqual([`it looked up ${SPILL}`, `it opened ${SPILL}`]);
});
