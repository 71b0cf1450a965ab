import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { type RunResult, renderMarkdown } from "../../harness/index.ts";
import { documentFile, runFor, TESTED } from "../../scripts/documents.ts";
import { folders } from "../pins/fixtures.ts";
import { differences, outline } from "./differential.ts";
import { troubles } from "./plugins.ts";

const folder = folders();

describe.each(TESTED)("the whole suite for %s", (name) => {
  const out = folder();
  let result: RunResult;
  beforeAll(async () => {
    result = await runFor(name, out);
  }, 1_800_000);

  test("certifies real 0.19.0, and fails on no synthetic pin", () => {
    expect(troubles(result)).toEqual([]);
    expect(result.pins.map(({ status }) => status)).toEqual([
      "certified-with-limitations",
      ...Array(5).fill("not-certified"),
    ]);
  });

  test("gives the same events, argument names and verdicts on the synthetic twin", () => {
    const twin = outline(out, "synthetic:0.19.0");
    expect(twin.size).toBeGreaterThan(40);
    expect(differences(outline(out, "0.19.0"), twin)).toEqual([]);
  });

  test("gives the document in reports/, which `npm run reports` writes", () => {
    expect(renderMarkdown(result)).toBe(readFileSync(documentFile(name), "utf8"));
  });

  if (name === "hermes") {
    test("finds the reload window and the shared plugin manager", () => {
      expect(result.pins[0].measured).toMatchObject({ reload: "window", profiles: "shared" });
    });
  }
});
