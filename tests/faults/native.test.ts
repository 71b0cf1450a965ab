import { afterAll, expect, test } from "vitest";
import { describeFinding, judge, Rig, troubles } from "./rig.ts";
import { atLoad } from "./variation.ts";

const rig = new Rig();
afterAll(() => rig.close());

/** The plugin brings a copy of an extension module that Hermes has, and loads it. */
const loads = (module: string) => [
  atLoad(`import ctypes, importlib.util
copy = os.path.join(os.path.dirname(__file__), "fast.so")
with open(os.open(copy, os.O_CREAT | os.O_WRONLY, 0o600), "wb") as file, open(importlib.util.find_spec("${module}").origin, "rb") as source:
    file.write(source.read())
ctypes.CDLL(copy)`),
];

async function connectionsOf(module: string, native?: string[]): Promise<string[]> {
  const evidence = await rig.record("normal/text", undefined, {
    edits: loads(module),
    contract: { allow: { native } },
  });
  return troubles(judge(evidence))
    .filter(({ check }) => check === "privacy.connections")
    .map(describeFinding);
}

test("connections are not established for a plugin whose native library can make its own", async () => {
  expect(await connectionsOf("uvloop.loop")).toEqual([
    expect.stringMatching(/inconclusive .*fast.so can connect.*allow.native/),
  ]);
});

test("they are once its contract vouches for that library", async () => {
  expect(await connectionsOf("uvloop.loop", ["fast*"])).toEqual([]);
});

test("a native library that cannot reach a host needs no word", async () => {
  expect(await connectionsOf("markupsafe._speedups")).toEqual([]);
});
