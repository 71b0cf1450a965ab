import type { RunManifest } from "../evidence/evidence.ts";
import type { RunFolder } from "../evidence/run-folder.ts";
import { DOCUMENT_FILE, MANIFEST_FILE, RESULT_FILE } from "../evidence/run-store.ts";
import { renderMarkdown } from "../report/markdown.ts";
import type { RunResult } from "../verdict/result.ts";

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** The result comes last: a folder that has one is complete. */
export function publishRun(folder: RunFolder, manifest: RunManifest, result: RunResult): void {
  folder.publish(MANIFEST_FILE, json(manifest));
  folder.publish(DOCUMENT_FILE, renderMarkdown(result));
  folder.publish(RESULT_FILE, json(result));
}
