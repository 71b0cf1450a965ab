import { afterAll, expect, test } from "vitest";
import { readStoredFile } from "../../harness/read/evidence-folder.ts";
import { REAL_PIN, Rig } from "../faults/rig.ts";
import { folders } from "../pins/fixtures.ts";

const rig = new Rig();
afterAll(() => rig.close());
const folder = folders();

const HEAD = `import functools, os, sqlite3, tempfile, weakref
from hermes_constants import get_hermes_home
HOME = get_hermes_home()
mark = functools.partial(os.write, os.open(HOME / "mark", os.O_WRONLY | os.O_CREAT), b"freed")
def register(ctx):
    ctx.register_hook("post_tool_call", lambda **_: None)
`;

async function leftBy(code: string, pin: string) {
  const plugin = folder({ "plugin.yaml": "name: leaver", "__init__.py": HEAD + code });
  const { run } = await rig.record("normal/text", pin, plugin);
  const mark = run.files.find(({ path }) => path === "hermes/mark");
  return { mark: readStoredFile(run, mark).toString(), paths: run.files.map(({ path }) => path) };
}

const MARKERS = {
  "an unflushed file": 'KEPT = open(HOME / "mark", "w")\nKEPT.write("freed")',
  "an unflushed file that only a callback holds, with its context": `def register(ctx):
    file = open(HOME / "mark", "w")
    file.write("freed")
    ctx.register_hook("post_tool_call", lambda **_: file and ctx and None)`,
  "an object with __del__": "class Kept:\n    def __del__(self, mark=mark):\n        mark()\nKEPT = Kept()",
  "one that the collector does not list":
    "class Kept:\n    __slots__ = ()\n    def __del__(self, mark=mark):\n        mark()\nKEPT = Kept()",
  "a suspended generator":
    "def wait(mark):\n    try:\n        yield\n    finally:\n        mark()\nKEPT = wait(mark)\nnext(KEPT)",
  "a weak reference with a callback": "_KEPT = set()\nREFERENCE = weakref.ref(_KEPT, lambda _, mark=mark: mark())",
};

for (const pin of [REAL_PIN, "synthetic:0.19.0"]) {
  test.for(Object.entries(MARKERS))(`on ${pin}, Python's exit frees %s`, async ([, code]) => {
    expect((await leftBy(code, pin)).mark).toBe("freed");
  });

  test(`on ${pin}, Python's exit closes a database`, async () => {
    const code = `KEPT = sqlite3.connect(HOME / "own.db", check_same_thread=False)
KEPT.executescript("PRAGMA journal_mode = WAL; CREATE TABLE rows (text)")`;
    const { paths } = await leftBy(code, pin);
    expect(paths.filter((path) => path.includes("own.db"))).toEqual(["hermes/own.db"]);
  });

  test(`on ${pin}, Python's exit removes a temporary file`, async () => {
    const { paths } = await leftBy('KEPT = tempfile.NamedTemporaryFile(prefix="own-")', pin);
    expect(paths.filter((path) => path.includes("own-"))).toEqual([]);
  });
}
