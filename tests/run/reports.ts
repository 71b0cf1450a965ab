import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { renderMarkdown } from "../../harness/index.ts";
import { documentFile } from "../../scripts/documents.ts";
import { referenceRun, type StoredRun } from "../support/shared-runs.ts";
import { differences, outline } from "./differential.ts";
import { troubles } from "./plugins.ts";

/** Which lines a plugin's own thread runs depends on timing. */
const steady = (document: string): string => document.replace(/^#+ Lines that ran$.*?^(?=#)/gms, "");

export function testReferenceRun(name: string): void {
  describe(`the whole suite for ${name}`, () => {
    let run: StoredRun;
    beforeAll(async () => {
      run = await referenceRun(name);
    });

    test("certifies real 0.19.0, and fails on no synthetic pin", () => {
      expect(troubles(run.result)).toEqual([]);
      expect(run.result.pins.map(({ status }) => status)).toEqual([
        "certified-with-limitations",
        ...Array(5).fill("not-certified"),
      ]);
    });

    test("gives the same events, argument names and verdicts on the synthetic twin", () => {
      const twin = outline(run.dir, "synthetic:0.19.0");
      expect(twin.size).toBeGreaterThan(40);
      expect(differences(outline(run.dir, "0.19.0"), twin)).toEqual([]);
    });

    test("gives the document in reports/, which `npm run reports` writes", () => {
      expect(steady(renderMarkdown(run.result))).toBe(steady(readFileSync(documentFile(name), "utf8")));
    });
  });
}
