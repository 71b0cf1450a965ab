import { createHash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { InputError } from "../base/errors.ts";
import { packagePath } from "../base/package-root.ts";
import { loadYaml, parseYaml } from "../base/yaml/file.ts";
import { type ScenarioSpec, scenarioSchema } from "./scenario.ts";
import { matchesScenario } from "./scenario-glob.ts";
import { checkReferences } from "./scenario-rules.ts";
import { allPayloads } from "./synthetic-payloads.ts";

export interface Scenario extends ScenarioSpec {
  /** Its path below the scenarios folder, with no extension. A user's own start with `own/`. */
  id: string;
}

export interface Suite {
  scenarios: Scenario[];
  digest: string;
}

const EXTENSION = /\.ya?ml$/i;
const checkedSchema = scenarioSchema.superRefine(checkReferences, { when: ({ issues }) => issues.length === 0 });

export function parseScenario(text: string, id: string): Scenario {
  return { id, ...parseYaml(text, id, checkedSchema) };
}

function loadFolder(folder: string, prefix: string): Scenario[] {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => EXTENSION.test(file));
  const ids = new Set<string>();
  return files.sort().map((file) => {
    const id = prefix + file.replace(EXTENSION, "").replaceAll(sep, "/");
    if (ids.has(id)) throw new InputError(`${join(folder, file)}: another file already defines the scenario ${id}`);
    ids.add(id);
    return { id, ...loadYaml(join(folder, file), checkedSchema) };
  });
}

let ours: Scenario[] | undefined;

/** The bundled scenarios, and those in `scenarios/` beside a contract. */
export function loadSuite(contractDir?: string): Suite {
  const bundled = packagePath("scenarios");
  const folder = contractDir === undefined ? bundled : join(contractDir, "scenarios");
  const own = folder !== bundled && existsSync(folder) ? loadFolder(folder, "own/") : [];
  ours ??= loadFolder(bundled, "");
  const scenarios = [...ours, ...own];
  const digest = createHash("sha256")
    .update(JSON.stringify([scenarios, allPayloads()]))
    .digest("hex");
  return { scenarios, digest };
}

export function selectScenarios(scenarios: Scenario[], globs: readonly string[]): Scenario[] {
  for (const glob of globs) {
    if (glob === "" || !scenarios.map(({ id }) => id).some((id) => matchesScenario([glob])(id))) {
      throw new InputError(`no scenario matches "${glob}"; \`hermes-certify scenarios\` lists them`);
    }
  }
  const matches = globs.length > 0 ? matchesScenario(globs) : () => true;
  return scenarios.filter(({ id }) => matches(id));
}
