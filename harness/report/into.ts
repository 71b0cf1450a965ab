import { chmodSync, existsSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, resolve } from "node:path";
import { InputError, messageOf } from "../errors.ts";
import { contractSchema } from "../spec/contract.ts";
import { loadYaml } from "../spec/yaml-file.ts";
import { currentDigest } from "../subject/resolve.ts";
import type { RunResult } from "../verdict/result.ts";
import { renderMarkdownSummary } from "./markdown.ts";
import { withBlock } from "./marked-block.ts";

function contents(file: string, result: RunResult): { now: string; wanted: string } {
  let now: string;
  try {
    now = existsSync(file) ? new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(file)) : "";
  } catch (error) {
    throw new InputError(`cannot read ${file} as UTF-8 text: ${messageOf(error)}`);
  }
  return { now, wanted: withBlock(file, now, renderMarkdownSummary(result)) };
}

/** Replaces the file in one step, so that a full disk cannot cost a README. */
export function writeInto(file: string, result: RunResult): void {
  const { wanted } = contents(file, result);
  const target = existsSync(file) ? realpathSync(file) : file;
  const draft = `${target}.${process.pid}.draft`;
  try {
    writeFileSync(draft, wanted);
    if (existsSync(target)) chmodSync(draft, statSync(target).mode);
    renameSync(draft, target);
  } catch (error) {
    rmSync(draft, { force: true });
    throw new InputError(`cannot write ${file}: ${messageOf(error)}`);
  }
}

/** Why the block in `file` no longer speaks for the plugin. Empty when it does. */
export async function staleReasons(file: string, result: RunResult, plugin?: string): Promise<string[]> {
  const { now, wanted } = contents(file, result);
  return [
    now !== wanted && `${file} does not hold this run's block; write it with --into, without --verify`,
    (await pluginChanged(result, plugin)) && "the plugin has changed since this run; run it again",
    contractChanged(result) && `${result.contractFile} has changed since this run; run it again`,
  ].filter((reason) => reason !== false);
}

async function pluginChanged({ subject, contract, contractFile }: RunResult, plugin?: string): Promise<boolean> {
  if (!subject) return false;
  const fromContract = plugin === undefined && contractFile !== null && subject.source === (contract.plugin.source ?? ".");
  const digest = await currentDigest({
    source: plugin ?? subject.source,
    baseDir: fromContract ? dirname(resolve(contractFile)) : process.cwd(),
    name: contract.plugin.name,
    isolation: "auto",
  });
  return digest !== subject.digest;
}

function contractChanged({ contract, contractFile }: RunResult): boolean {
  if (contractFile === null) return false;
  // An absolute path may be another machine's.
  if (!existsSync(contractFile)) return !isAbsolute(contractFile);
  return JSON.stringify(loadYaml(contractFile, contractSchema)) !== JSON.stringify(contract);
}
