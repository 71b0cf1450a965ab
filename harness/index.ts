export type { Blame, Gap } from "./checks/check.ts";
export { exitCodeOf } from "./cli/exit-codes.ts";
export { InputError } from "./errors.ts";
export { renderMarkdown } from "./report/markdown.ts";
export { renderTerminal } from "./report/terminal.ts";
export { type CheckOptions, checkRun } from "./run/check-run.ts";
export { type RunOptions, runSuite } from "./run/run-suite.ts";
export { diffRuns, isRegression, type RunDiff } from "./verdict/diff.ts";
export type { Coverage, Finding, PinResult, RunResult, Verdict } from "./verdict/result.ts";
