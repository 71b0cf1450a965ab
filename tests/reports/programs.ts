import { execaSync } from "execa";

/** The path of a program on PATH. Without it the tests that need it are skipped, with a notice, and in CI they fail. */
export function programFor(purpose: string, names: string[]): string | undefined {
  const [path] = execaSync("which", names, { reject: false, lines: true }).stdout;
  if (path) return path;
  const message = `${purpose} needs ${names.join(" or ")} on PATH`;
  if (process.env.CI) throw new Error(message);
  process.stderr.write(`SKIPPED: ${message}\n`);
  return undefined;
}
