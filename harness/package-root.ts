import { join } from "node:path";
import { fileURLToPath } from "node:url";

// This file and every bundle in dist/ sit one folder below the package root.
const root = fileURLToPath(new URL("..", import.meta.url));

/** The path of a file that ships with the package. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}
