import { dirname } from "node:path";
import { printable } from "../report/text.ts";
import { contractSchema } from "../spec/contract.ts";
import { loadSuite, selectScenarios } from "../spec/suite.ts";
import { loadYaml } from "../spec/yaml-file.ts";

export function listScenarios(globs: string[], contractFile: string | undefined): string {
  if (contractFile !== undefined) loadYaml(contractFile, contractSchema);
  const scenarios = selectScenarios(loadSuite(contractFile && dirname(contractFile)).scenarios, globs);
  const width = Math.max(...scenarios.map(({ id }) => id.length));
  return scenarios.map(({ id, title }) => `${printable(`${id.padEnd(width)}  ${title}`)}\n`).join("");
}
