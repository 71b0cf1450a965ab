import { atLoad, define, type Edit, type Fault, inHook } from "../variation.ts";

const THREAD = `import threading\nthreading.Thread(target=threading.Event().wait, name="journal-writer", daemon=True).start()`;
const RELOADS = "reload/inside-session";

const keepsConnection = (name: string) => `path = get_hermes_home() / "${name}"
path.touch(0o600)
vars(os).setdefault("journal_connections", []).append(__import__("sqlite3").connect(path))`;

export const lifecycleFaults: Fault[] = [
  {
    name: "starts a thread at each load",
    edits: [atLoad(THREAD)],
    scenario: RELOADS,
    check: "lifecycle.threads",
    message: /its threads grew from 1 to 4 over 3 reloads: journal-writer/,
  },
  {
    name: "starts a thread for each event",
    edits: [inHook("post_tool_call", `if event["tool_call_id"].endswith("00"):\n    ${THREAD.replace("\n", "; ")}`)],
    scenario: "payloads/burst",
    check: "lifecycle.threads",
    message: /it holds 99 threads/,
  },
  {
    name: "adds a log handler at each load",
    edits: [atLoad(`import logging\nlogging.getLogger("journal").addHandler(logging.NullHandler())`)],
    scenario: RELOADS,
    check: "lifecycle.handlers",
    message: /its log handlers grew from 1 to 4 over 3 reloads: NullHandler on journal/,
  },
  {
    name: "opens a file at each load",
    edits: [atLoad(`os.open(get_hermes_home() / "journal.lock", os.O_CREAT, 0o600)`)],
    scenario: RELOADS,
    check: "lifecycle.files",
    message: /its open files grew from 1 to 4 over 3 reloads: hermes\/journal.lock/,
  },
  {
    name: "opens a file that Hermes holds too, at each load",
    edits: [atLoad(`os.open(get_hermes_home() / "logs" / "agent.log", os.O_RDONLY)`)],
    scenario: RELOADS,
    check: "lifecycle.files",
    message: /its open files grew from 1 to 4 over 3 reloads: hermes\/logs\/agent.log/,
  },
  {
    name: "keeps a connection to state.db from each load",
    edits: [atLoad(keepsConnection("state.db"))],
    scenario: RELOADS,
    check: "lifecycle.files",
    message: /its open files grew from 1 to 4 over 3 reloads: hermes\/state.db/,
  },
  {
    name: "registers the callbacks of earlier loads again",
    edits: [
      atLoad(`earlier = vars(os).setdefault("journal_callbacks", [])
earlier.append(lambda **_: None)
for callback in earlier:
    ctx.register_hook("post_llm_call", callback)`),
    ],
    scenario: RELOADS,
    check: "lifecycle.callbacks",
    message: /its callbacks grew from 12 to 15 over 3 reloads/,
  },
  {
    name: "keeps its thread after an unload",
    edits: [atLoad(THREAD)],
    pin: "synthetic:0.20.1",
    scenario: "reload/unload",
    check: "lifecycle.unload",
    message: /journal-writer: still among its threads/,
  },
  {
    name: "keeps a connection after an unload",
    edits: [atLoad(keepsConnection("journal.db"))],
    pin: "synthetic:0.20.1",
    scenario: "reload/unload",
    check: "lifecycle.unload",
    message: /^hermes\/journal.db: still among its open files$/,
  },
  {
    name: "leaves a process behind",
    edits: [atLoad(`__import__("subprocess").Popen(["sleep", "30"])`)],
    contract: { allow: { programs: ["sleep"] } },
    scenario: "normal/text",
    check: "lifecycle.processes",
    message: /1 outlived Hermes/,
  },
];

const LAUNCH_HOME = `__import__("pathlib").Path(os.environ["HERMES_HOME"])`;
const noteIn = (path: string, value: string): Edit[] => [
  define("from .book import save"),
  inHook("pre_llm_call", `save(${LAUNCH_HOME} / "${path}", event["${value}"].encode())`),
];
const PROFILES = { scenario: "profiles/a-b-a", check: "isolation.stores" };

export const isolationFaults: Fault[] = [
  {
    ...PROFILES,
    name: "takes its home from the environment",
    edits: [["SHELF.book(get_hermes_home())", `SHELF.book(${LAUNCH_HOME})`]],
    message: /an id of profile other is in hermes\/journal\/events\//,
  },
  {
    ...PROFILES,
    name: "stays with the last profile that was new to it",
    edits: [["return self.books[home]", "return [*self.books.values()][-1]"]],
    message: /an id of profile default is in hermes\/profiles\/other\/journal\/events\//,
  },
  {
    ...PROFILES,
    name: "keeps every profile's hashed ids in one database",
    plugin: "rows",
    edits: [[`get_hermes_home() / "rows"`, `${LAUNCH_HOME} / "rows"`]],
    message: /an id of profile other is in hermes\/rows\/rows.db/,
  },
  {
    ...PROFILES,
    name: "keeps every profile's prompts, which it may keep, in one home",
    edits: noteIn("journal/prompts", "user_message"),
    contract: { allow: { content: ["prompt"] } },
    message: /content of profile other is in hermes\/journal\/prompts/,
  },
  {
    ...PROFILES,
    name: "keeps every profile's ids in a log of its own, beside Hermes's",
    edits: noteIn("logs/journal.log", "session_id"),
    message: /an id of profile other is in hermes\/logs\/journal.log/,
  },
];
