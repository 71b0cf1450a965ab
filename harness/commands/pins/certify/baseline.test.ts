import { expect, test } from "vitest";
import { namesIn } from "../../../base/folders.ts";
import { packagePath } from "../../../base/package-root.ts";
import { CHECKS } from "../../../judge/checks/index.ts";
import { loadBaseline } from "../../../model/baseline.ts";
import { loadSuite } from "../../../model/suite.ts";
import { isComparable } from "./compare.ts";

const pins = namesIn(packagePath("baselines")).map((file) => file.replace(".yaml", ""));

test.each(pins)("the baseline of %s has every scenario and check; `npm run baselines` writes it", (pin) => {
  const baseline = loadBaseline(packagePath("pins.yaml"), pin, undefined);
  const ids = loadSuite().scenarios.map(({ id }) => id);
  expect(ids.filter((id) => !isComparable(baseline, id))).toEqual([]);
  expect(baseline?.checks).toEqual(CHECKS.map(({ id }) => id));
});
