import { expect, test } from "vitest";
import { exitCodeOf, runSuite } from "../../harness/index.ts";
import { describeFinding, REAL_PIN, troubles } from "../faults/rig.ts";
import { folders } from "../pins/fixtures.ts";
import { allTwins } from "./twins.ts";

const folder = folders();

test("the whole suite certifies a plugin of every kind, with all that it offers used and no waiver", async () => {
  const result = await runSuite({ plugin: folder(allTwins()), pins: [REAL_PIN], out: folder() });
  expect(troubles(result.findings).map(describeFinding)).toEqual([]);
  const [{ status, inventory }] = result.pins;
  expect(status).toBe("certified-with-limitations");
  expect(exitCodeOf(result)).toBe(0);
  expect(inventory.filter(({ state }) => state !== "worked")).toEqual([]);
  expect([...new Set(inventory.map(({ kind }) => kind))].sort()).toEqual([
    "auxiliary_task",
    "browser_provider",
    "cli_command",
    "command",
    "context_engine",
    "dashboard",
    "dashboard_auth_provider",
    "image_gen_provider",
    "memory_provider",
    "model_provider",
    "platform",
    "route",
    "secret_source",
    "skill",
    "slack_action_handler",
    "tool",
    "transcription_provider",
    "tts_provider",
    "video_gen_provider",
    "web_search_provider",
  ]);
});
