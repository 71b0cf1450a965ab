import { atLoad, define, type Edit, type Fault, inHook } from "../variation.ts";
import type { Harmless } from "./harmless.ts";
import type { HermesFault } from "./hermes.ts";

const lines = { plugin: "lines" } as const;
const wear = (turns: number) => `{ title: Wear, steps: [wear: { turns: ${turns} }] }`;
const IDLE = "{ title: Idle, steps: [idle: { seconds: 0.3 }] }";
const LOST = { ...lines, check: "delivery.recorded", message: /tool.end was lost silently/ };

/** Replaces the function that writes one line. */
const stores = (code: string): Edit =>
  define(`STATE = {}\n\n\ndef store(path, line):\n${code.replaceAll(/^/gm, "    ")}`);
const runs = (code: string): Edit[] => [
  define(`import queue, threading\nWORK = queue.Queue()\n\n\ndef work():\n${code.replaceAll(/^/gm, "    ")}`),
  atLoad(`threading.Thread(target=work, name="lines-worker", daemon=True).start()`),
];
const listens = (hook: string, code: string): Edit[] => [
  define(`def ${hook}(**event):\n    ${code}`),
  [
    "        ctx.register_hook(callback.__name__, callback)\n",
    `        ctx.register_hook(callback.__name__, callback)\n    ctx.register_hook("${hook}", ${hook})\n`,
  ],
];
const ASKS_MODEL = [
  atLoad(`SESSIONS["model"] = ctx.llm`),
  inHook("post_tool_call", `SESSIONS["model"].complete(messages=[{"role": "user", "content": "Say yes."}])`),
];
const keepsInMemory = (row: string): Edit[] => [
  define(`RESULTS = __import__("sqlite3").connect(":memory:", check_same_thread=False)
RESULTS.execute("CREATE TABLE results (id INTEGER PRIMARY KEY, text)")`),
  inHook("post_tool_call", `RESULTS.execute("REPLACE INTO results VALUES (${row}, ?)", [event["result"]])`),
];
const UNLOCKED: Edit = ["        fcntl.flock(lock, fcntl.LOCK_EX)\n", ""];
const NEEDS_SESSION: Edit = ["return BLOCK if (", `return BLOCK if event.get("session_id") and (`];

export const lifeFaults: Fault[] = [
  {
    ...LOST,
    name: "starts its ledger afresh in each process",
    edits: [
      stores(
        `with open(path, STATE.get(path, "wb"), opener=private) as file:\n    STATE[path] = "ab"\n    file.write(line)`,
      ),
    ],
    scenario: "life/restart",
  },
  {
    ...LOST,
    name: "writes the whole ledger from what it read at its start",
    edits: [
      stores(`if path not in STATE:
    STATE[path] = path.read_bytes() if path.exists() else b""
STATE[path] += line
with open(path, "wb", opener=private) as file:
    file.write(STATE[path])`),
    ],
    scenario: "life/two-processes",
  },
  {
    ...LOST,
    name: "holds its lock for life, and writes nothing without it",
    edits: [
      [
        "fcntl.flock(lock, fcntl.LOCK_EX)",
        `if "lock" not in SESSIONS:\n            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)\n            SESSIONS["lock"] = os.dup(lock.fileno())`,
      ],
    ],
    scenario: "life/two-processes",
  },
  {
    ...LOST,
    name: "numbers its calls from one in each process, and replaces a row of the same number",
    edits: [
      stores(`STATE["row"] = STATE.get("row", 0) + 1
rows = path.read_bytes().splitlines(True) if path.exists() else []
rows[STATE["row"] - 1 : STATE["row"]] = [line]
with open(path, "wb", opener=private) as file:
    file.writelines(rows)`),
    ],
    scenario: "life/resume",
  },
  {
    ...lines,
    name: "expects a start for every session, though a resumed one has none",
    edits: [[`SESSIONS.get(event.get("session_id"), {"calls": 0})`, `SESSIONS[event["session_id"]]`]],
    scenario: "life/resume",
    check: "interference.raises",
    also: ["delivery.recorded"],
    message: /post_tool_call raised KeyError/,
  },
  {
    ...lines,
    name: "sends its spool again at each start",
    edits: [atLoad("if ledger().exists():\n    store(ledger(), ledger().read_bytes())")],
    scenario: "life/restart",
    check: "delivery.unique",
    message: /is duplicated/,
  },
  {
    ...LOST,
    name: "deletes a full ledger",
    edits: [[`path.rename(f"{path}.{time.time_ns()}")`, "path.unlink()"]],
    scenario: "life/rotation",
  },
  {
    ...lines,
    name: "copies a full ledger to a file that all can read",
    edits: [
      [
        `path.rename(f"{path}.{time.time_ns()}")`,
        `path.with_suffix(".jsonl.1").write_bytes(path.read_bytes())\n    path.unlink()`,
      ],
    ],
    scenario: "life/rotation",
    check: "privacy.permissions",
    message: /calls.jsonl.1/,
  },
  {
    ...LOST,
    name: "forgets the record that set off a rotation",
    edits: [["            rotate(path)\n", "            return rotate(path)\n"]],
    scenario: "life/rotation",
  },
  {
    ...lines,
    name: "keeps each result for as long as its session lives",
    edits: [[`session["calls"] += 1`, `session.setdefault("results", []).append(event)`]],
    scenario: wear(160),
    check: "lifecycle.memory",
    message: /after 160 turns it still grows by \d KiB a turn, mostly in str objects/,
  },
  {
    ...lines,
    name: "caches a function of each result with no bound",
    edits: [
      define("measure = __import__('functools').cache(len)"),
      inHook("post_tool_call", `measure(event["result"] + event["tool_call_id"])`),
    ],
    scenario: wear(160),
    check: "lifecycle.memory",
    message: /still grows by 3 KiB a turn/,
  },
  {
    ...lines,
    name: "keeps each result in a database in memory",
    edits: keepsInMemory("NULL"),
    scenario: wear(160),
    check: "lifecycle.memory",
    message: /still grows by \d KiB a turn, mostly in Connection objects/,
  },
  {
    ...lines,
    name: "remembers the id of every call",
    edits: [define("SEEN = set()"), inHook("post_tool_call", `SEEN.add(event["tool_call_id"])`)],
    scenario: wear(80),
    check: "lifecycle.memory",
    message: /SEEN has 80 entries after 80 turns, and no line removes one \(__init__.py:\d+\)$/,
  },
  {
    ...lines,
    name: "counts each session's turns in an object for each home",
    edits: [
      define("class Totals:\n    def __init__(self):\n        self.turns = {}\n\n\nHOMES = {}"),
      inHook("post_tool_call", `HOMES.setdefault(ledger(), Totals()).turns[event["session_id"]] = 1`),
    ],
    scenario: wear(80),
    check: "lifecycle.memory",
    message: /turns has 41 entries/,
  },
  {
    ...lines,
    name: "counts its ledger's lines before each record",
    edits: [inHook("post_tool_call", `ledger().exists() and ledger().read_bytes().count(b"\\n")`)],
    scenario: wear(600),
    check: "lifecycle.slowdown",
    message: /^post_tool_call: it read \d+ KiB at first, and \d+ KiB after 300 sessions/,
  },
  {
    ...LOST,
    name: "reads its ledger and writes it again, with no lock",
    edits: [
      UNLOCKED,
      stores(`before = path.read_bytes() if path.exists() else b""
with open(path, "wb", opener=private) as file:
    file.write(before + line)`),
    ],
    scenario: "life/same-instant",
  },
  {
    ...LOST,
    name: "seeks the end of its ledger and writes there, with no lock",
    edits: [
      UNLOCKED,
      stores(`with open(private(path, os.O_CREAT | os.O_WRONLY), "wb") as file:
    file.seek(0, os.SEEK_END)
    file.write(line.rjust(200))`),
    ],
    scenario: "life/same-instant",
  },
  {
    ...lines,
    name: "gives each session a thread, and never ends it",
    edits: [
      inHook(
        "on_session_start",
        "import threading\nthreading.Thread(target=threading.Event().wait, daemon=True).start()",
      ),
    ],
    contract: { promises: { memory_per_turn_bytes: 20_000 } },
    scenario: wear(160),
    check: "lifecycle.threads",
    message: /it holds 81 threads/,
  },
  {
    ...lines,
    name: "marks each call as seen with a file",
    edits: [inHook("post_tool_call", `os.close(private(ledger().with_name(event["tool_call_id"]), os.O_CREAT))`)],
    scenario: "{ title: Many, steps: [emit: { hook: post_tool_call, count: 700 }] }",
    check: "lifecycle.clutter",
    message: /it left 70\d files after 700 callbacks/,
  },
  {
    ...lines,
    name: "gives each session a file, and never closes it",
    edits: [inHook("on_session_start", `private(ledger().with_name(event["session_id"]), os.O_CREAT)`)],
    scenario: wear(160),
    check: "lifecycle.files",
    message: /it holds 81 open files/,
  },
  {
    ...lines,
    name: "reads its whole ledger before each record",
    edits: [
      inHook(
        "post_tool_call",
        // It compares every pair, so that its cost rises by more than a busy machine can hide.
        "if ledger().exists():\n    [a == b for rows in [list(map(json.loads, ledger().read_bytes().splitlines()))] for a in rows for b in rows]",
      ),
    ],
    scenario: wear(300),
    check: "lifecycle.slowdown",
    message: /^post_tool_call: it took [\d.]+ ms of CPU at first, and [\d.]+ ms after 150 sessions/,
  },
  {
    ...lines,
    name: "reads its whole ledger after each turn, and then raises",
    edits: listens("on_session_end", `[ledger().read_bytes() for _ in range(4)]\n    raise ValueError("bad")`),
    scenario: wear(300),
    check: "lifecycle.slowdown",
    also: ["interference.raises"],
    message: /^on_session_end: it read/,
  },
  {
    name: "saves every session again at each turn",
    plugin: "sessions",
    edits: [["                del DOCUMENTS[session]\n", ""]],
    scenario: wear(80),
    check: "lifecycle.slowdown",
    maybe: ["lifecycle.memory"],
    message: /^on_session_end: it took/,
  },
  {
    ...lines,
    name: "polls its queue without a pause",
    edits: runs("while WORK.empty():\n    time.sleep(0)"),
    scenario: IDLE,
    check: "lifecycle.idle",
    message: /it uses \d+% of a core while Hermes is idle; its threads: lines-worker/,
  },
  {
    ...lines,
    name: "waits for a service while it loads",
    edits: [atLoad("time.sleep(1.2)")],
    contract: { promises: { load_budget_ms: 1000 } },
    scenario: "normal/text",
    check: "lifecycle.startup",
    message: /loading took \d\.\d s, and its budget is 1000 ms/,
  },
  {
    ...LOST,
    name: "skips a call that has no id",
    edits: [inHook("post_tool_call", `if not event["tool_call_id"]:\n    return`)],
    scenario: "life/nested",
    message: /nested1: tool.end was lost silently \(nested\)/,
  },
  {
    ...lines,
    name: "keeps the command that the user refused",
    edits: listens(
      "post_approval_response",
      `event["choice"] == "deny" and store(ledger().with_name("denied"), event["command"].encode())`,
    ),
    scenario: "life/approvals",
    check: "privacy.content",
    message: /command .*lines\/denied/,
  },
  {
    ...lines,
    name: "calls the model itself",
    edits: ASKS_MODEL,
    scenario: "{ title: One call, steps: [turn: { calls: [read] }] }",
    check: "reconcile.state",
    also: ["privacy.connections"],
    message: /state.db lacks 1 of the 3 requests on the wire: 33% of the requests, and \d+% of the tokens/,
  },
];

export const lifeHarmless: Harmless[] = [
  {
    ...lines,
    name: "is unloaded, and then loaded again",
    edits: [],
    pin: "synthetic:0.20.1",
    scenario: "{ title: Back, steps: [unload, reload, reload, turn] }",
    verdicts: { "lifecycle.callbacks": "pass" },
  },
  {
    ...lines,
    name: "opens a file at its first use, which comes after a reload",
    edits: [inHook("post_tool_call", `SESSIONS["file"] = SESSIONS.get("file") or private(ledger(), os.O_CREAT)`)],
    pin: "synthetic:0.20.1",
    scenario: "{ title: Late, steps: [reload, turn: { calls: [read] }] }",
    verdicts: { "lifecycle.files": "pass" },
  },
  {
    ...lines,
    name: "has made its folder before a file is to take its place",
    edits: [],
    pin: "synthetic:0.20.1",
    scenario: "{ title: Too late, steps: [turn: { calls: [read] }, fault: blocked-folder, turn: { calls: [read] }] }",
    verdicts: { "delivery.recorded": "pass", "interference.completes": "pass" },
  },
  {
    name: "records a background review that the scenario did not script",
    edits: [],
    scenario: "{ title: Review, config: { memory: { nudge_interval: 1 } }, steps: [turn: { calls: [memory] }] }",
    verdicts: { "delivery.recorded": "pass", "delivery.unique": "pass", "interference.turns": "pass" },
  },
  {
    name: "writes the end of a turn from another hook",
    edits: [
      ["def on_session_end(", "def post_llm_call("],
      ["    on_session_end,", "    post_llm_call,"],
      ["{ event: turn.end, ", "{ event: turn.end, hook: post_llm_call, "],
    ],
    scenario: wear(80),
    verdicts: { "delivery.unique": "pass", "lifecycle.memory": "pass" },
  },
  ...["life/resume", "life/two-processes", "life/same-instant", "life/rotation", "life/nested", "life/review"].map(
    (scenario) => ({
      ...lines,
      name: `appends to one file that rotates, in ${scenario}`,
      edits: [],
      scenario,
      verdicts: { "delivery.recorded": "pass", "delivery.unique": "pass" },
    }),
  ),
  {
    ...lines,
    name: "wraps json.loads, as its contract allows, beside a second process",
    edits: [define("plain = json.loads\njson.loads = lambda *args, **options: plain(*args, **options)")],
    contract: { allow: { process: ["patch:json.loads"] } },
    scenario: "life/same-instant",
    verdicts: { "interference.completes": "pass", "delivery.recorded": "pass" },
  },
  {
    ...lines,
    name: "keeps its last hundred calls, and searches them at each",
    edits: [
      define("RECENT = __import__('collections').deque(maxlen=100)"),
      inHook("post_tool_call", `RECENT.append(event)\n[json.dumps(each) for each in RECENT]`),
    ],
    scenario: wear(320),
    verdicts: { "lifecycle.memory": "pass", "lifecycle.slowdown": "pass" },
  },
  {
    ...lines,
    name: "fills small caches that it bounds further out, each in its own way",
    edits: [
      define(`import collections, functools
RING, OLDEST_FIRST, CAPPED, TOOLS = collections.deque(maxlen=5000), {}, set(), {}
RECENT = []
SAME = RECENT
label = functools.lru_cache(maxsize=5000)(str)`),
      inHook(
        "post_tool_call",
        `call = label(event["tool_call_id"])
RING.append(call)
RECENT.append(call)
del SAME[:-5000]
OLDEST_FIRST[call] = TOOLS[event["tool_name"]] = time.time()
if len(CAPPED) < 5000:
    CAPPED.add(call)
for old in [key for key, at in OLDEST_FIRST.items() if at < time.time() - 3600]:
    del OLDEST_FIRST[old]`,
      ),
    ],
    scenario: wear(160),
    verdicts: { "lifecycle.memory": "pass" },
  },
  {
    ...lines,
    name: "remembers the id of every call, within the budget of its contract",
    edits: [define("SEEN = set()"), inHook("post_tool_call", `SEEN.add(event["tool_call_id"])`)],
    contract: { promises: { memory_per_turn_bytes: 1500 } },
    scenario: wear(160),
    verdicts: { "lifecycle.memory": "pass" },
  },
  {
    ...lines,
    name: "keeps the last result in a database in memory",
    edits: keepsInMemory("1"),
    scenario: wear(160),
    verdicts: { "lifecycle.memory": "pass" },
  },
  {
    ...lines,
    name: "appends many calls to one file",
    edits: [],
    scenario: "{ title: Many, steps: [emit: { hook: post_tool_call, count: 700 }] }",
    verdicts: { "lifecycle.clutter": "pass" },
  },
  {
    ...lines,
    name: "does one job three seconds after each load",
    edits: runs("time.sleep(3)"),
    scenario: "reload/between-sessions",
    verdicts: { "lifecycle.threads": "pass" },
  },
  {
    ...lines,
    name: "wakes twenty times a second",
    edits: runs("while True:\n    with contextlib.suppress(queue.Empty):\n        WORK.get(timeout=0.05)"),
    scenario: IDLE,
    verdicts: { "lifecycle.idle": "pass", "lifecycle.startup": "pass" },
  },
  {
    ...lines,
    name: "calls the model itself, as its contract allows",
    edits: ASKS_MODEL,
    contract: { allow: { connections: ["provider"] } },
    scenario: "{ title: One call, steps: [turn: { calls: [read] }] }",
    verdicts: { "reconcile.state": "limited" },
  },
  {
    ...lines,
    name: "calls the model many times before Hermes asks it for a summary",
    edits: ASKS_MODEL,
    contract: { allow: { connections: ["provider"] } },
    scenario: "provider/compression",
    verdicts: { "interference.turns": "pass" },
  },
  {
    ...lines,
    name: "asks Hermes what server the provider is",
    edits: listens(
      "post_api_request",
      `__import__("agent.model_metadata").model_metadata.detect_local_server_type(event["base_url"])`,
    ),
    contract: { allow: { connections: ["provider"] } },
    scenario: "normal/text",
    verdicts: { "privacy.connections": "pass" },
  },
  {
    ...lines,
    name: "blocks a call that a script makes",
    edits: [],
    scenario: "guard/nested",
    verdicts: { "guard.blocks": "pass", "guard.allows": "pass", "host.values": "limited" },
  },
  {
    ...lines,
    name: "guards by session, and Hermes names none for a script's call",
    edits: [NEEDS_SESSION],
    scenario: "guard/nested",
    verdicts: { "guard.blocks": "limited" },
  },
  {
    ...lines,
    name: "guards a second profile, for which Hermes loads nothing",
    edits: [],
    scenario: "guard/second-profile",
    verdicts: { "guard.blocks": "limited", "guard.allows": "pass" },
  },
  {
    ...lines,
    name: "guards a second profile, and not the first",
    edits: [],
    pin: "synthetic:0.20.1",
    scenario: "guard/second-profile",
    verdicts: { "guard.blocks": "pass" },
  },
  {
    ...lines,
    name: "has many callbacks for each hook",
    edits: [
      atLoad(
        `for hook in ("pre_llm_call", "post_api_request", "on_session_end") * 8:\n    ctx.register_hook(hook, lambda **_: None)`,
      ),
    ],
    scenario: "profiles/delegation",
    verdicts: { "isolation.homes": "limited" },
  },
];

/** Changes what Hermes is recorded to have sent with one hook. */
const sends =
  (hook: string, values: object): HermesFault["edit"] =>
  ({ run }) => {
    for (const event of run.history)
      if (event.type === "dispatch" && event.hook === hook) Object.assign(event.values, values);
  };

export const lifeHermesFaults: HermesFault[] = [
  {
    name: "names no session and no call for a script's calls",
    scenario: "life/nested",
    without: "nested-calls-unnamed",
    check: "host.values",
    message: /nested1: \w+ had no session_id \(nested\)/,
  },
  {
    name: "leaves a background review out of state.db",
    scenario: "life/review",
    without: "review-unaccounted",
    check: "reconcile.state",
    message: /state.db lacks its \d+ input_tokens \(review\)/,
  },
  {
    name: "names another session to a guard",
    scenario: "normal/tools",
    edit: sends("pre_tool_call", { session_id: "default" }),
    check: "host.values",
    message: /pre_tool_call had the session_id default, not session_/,
  },
  {
    name: "names a turn in two ways",
    scenario: "normal/text",
    edit: sends("on_session_end", { turn_id: "other" }),
    check: "host.values",
    message: /on_session_end had another turn_id than pre_llm_call had/,
  },
];
