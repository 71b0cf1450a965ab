// Bundles the command line and the API into dist/, flat, since harness/package-root.ts counts on that depth.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: { cli: "harness/cli/main.ts", index: "harness/index.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  logLevel: "warning",
});
execFileSync("node_modules/.bin/tsc", ["--project", "scripts/tsconfig.types.json"], { stdio: "inherit" });
