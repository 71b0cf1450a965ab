import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exitCodeOf, type RunResult, runSuite } from "../../harness/index.ts";
import { labelOf } from "../../harness/model/inventory.ts";
import { describeFinding, REAL_PIN, troubles } from "../faults/rig.ts";
import type { Edit } from "../faults/variation.ts";
import { folders } from "../pins/fixtures.ts";
import { twin, withContract } from "./twins.ts";

const folder = folders();
const run = (files: Record<string, string>) =>
  runSuite({ plugin: folder(files), pins: [REAL_PIN], scenarios: ["kinds/providers"], out: folder(), jobs: 1 });

/** Each item that did not work, with its state and the reason. */
const troubledIn = ({ pins }: RunResult) =>
  Object.fromEntries(
    pins[0].inventory
      .filter(({ state }) => state !== "worked")
      .map((item) => [labelOf(item), `${item.state}: ${item.reason ?? item.waiver}`]),
  );

const FAULTS: Record<string, [Edit, RegExp]> = {
  "web_search_provider:finder": [["query, limit=5", "query"], /^failed: search cannot be called/],
  "image_gen_provider:painter": [['{"success": True, "image": "blank.png"}', '"blank.png"'], /^failed: .*type: str/],
  "video_gen_provider:camera": [["prompt, **_", "prompt"], /^failed: generate cannot be called/],
  "tts_provider:voice": [["def synthesize", "async def synthesize"], /^failed: .*wrong type: coroutine/],
  "transcription_provider:ear": [["def transcribe", "async def transcribe"], /^failed: .*wrong type: coroutine/],
  "browser_provider:window": [['"cdp_url"', '"url"'], /^failed: create_session .*wrong type: dict/],
  "secret_source:vault": [["return FetchResult()", "return {}"], /^failed: fetch .*wrong type: dict/],
  "dashboard_auth_provider:door": [["LoginStart(redirect_uri, {})", "redirect_uri"], /^failed: start_login .*type/],
  "slack_action_handler:sweep": [["ack, body, action", "ack, body"], /^failed: cannot be called/],
};

test("each provider that Hermes cannot use fails, with its own reason", async () => {
  const result = await run(twin("services", ...Object.values(FAULTS).map(([edit]) => edit)));
  expect(troubledIn(result)).toEqual(
    Object.fromEntries(Object.entries(FAULTS).map(([label, [, reason]]) => [label, expect.stringMatching(reason)])),
  );
  expect(exitCodeOf(result)).toBe(1);
});

test("an auxiliary task with the name of one of Hermes's fails the load", async () => {
  const { findings } = await run(twin("services", ['"tidy"', '"vision"']));
  expect(troubles(findings).map(describeFinding)).toEqual([
    expect.stringMatching(/load.loads fail plugin: .*reserved/),
  ]);
});

test("a cron provider is used, and fails if it cannot take what Hermes sends", async () => {
  const correct = await run(twin("alarm"));
  expect(troubles(correct.findings).map(describeFinding)).toEqual([]);
  expect(correct.pins[0].inventory).toMatchObject([{ kind: "cron_scheduler", state: "worked" }]);
  expect(troubledIn(await run(twin("alarm", [", **_", ""])))).toEqual({
    "cron_scheduler:alarm": expect.stringMatching(/^failed: start cannot be called/),
  });
});

test("an example gives a provider its input, says what is right, and is not restrained", async () => {
  const outside = folder();
  const touch = (name: string): string => `open("${outside}/${name}", "w").close()\n        `;
  const files = twin(
    "services",
    ['{"web": []}', '{"web": [{"title": query.upper()}]}'],
    ['return {"success": True, "image"', `${touch("image")}return {"success": True, "image"`],
    ['return {"success": True, "video"', `${touch("video")}return {"success": True, "video"`],
    ["return FetchResult()", `${touch("secret")}return FetchResult()`],
    ['return {"success": True, "transcript"', 'return {"success": True, int("x")'],
  );
  const examples = [
    { provider: "finder", input: "doves", expect: { json: { data: { web: [{ title: "DOVES" }] } } } },
    { provider: "image_gen_provider:painter", input: "a dove", expect: "dove.png" },
    { provider: "ear" },
    { provider: "nobody" },
    { cli: "hermes nothing list" },
  ];
  const result = await run(withContract(files, { examples, waive: { vault: "It needs a vault." } }));

  expect(["image", "video", "secret"].filter((name) => existsSync(join(outside, name)))).toEqual(["image"]);
  expect(troubledIn(result)).toEqual({
    "cli_command:nothing": expect.stringMatching(/^never-called: has an example .*not registered/),
    "image_gen_provider:painter": expect.stringMatching(/^failed: answered wrongly/),
    "provider:nobody": expect.stringMatching(/^never-called: has an example .*not registered/),
    "secret_source:vault": "never-called: It needs a vault.",
    "transcription_provider:ear": expect.stringMatching(/^failed: transcribe raised ValueError/),
    "video_gen_provider:camera": expect.stringMatching(/^never-called: generate tried to change/),
  });
  const { gaps } = result.findings.find(({ check }) => check === "expect.results");
  expect([...new Set(gaps.map(({ seen }) => seen))]).toEqual([
    expect.stringMatching(/^the answer of the image gen provider painter lacks "dove.png": .*blank.png/),
  ]);
});
