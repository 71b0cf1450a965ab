import type { RunFolder } from "../evidence/run-folder.ts";
import { DOCUMENT_FILE, RESULT_FILE } from "../evidence/run-store.ts";
import { renderMarkdown } from "../report/markdown.ts";
import type { RunResult } from "../verdict/result.ts";

export function publishResult(folder: RunFolder, result: RunResult): void {
  folder.publish(DOCUMENT_FILE, renderMarkdown(result));
  folder.publish(RESULT_FILE, `${JSON.stringify(result, null, 2)}\n`);
}
