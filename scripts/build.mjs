// Builds the command line and the API into dist/, flat, since harness/package-root.ts counts on that depth.
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const COMMON = { bundle: true, platform: "node", target: "node20", logLevel: "warning" };
/** Those with native code, and large ones that few commands need. */
const NOT_BUNDLED = ["better-sqlite3", "testcontainers", "badge-maker", "junit-report-builder"];

async function buildCommand() {
  const { metafile } = await build({
    ...COMMON,
    // Not as the entry point, whose #! line would be kept.
    stdin: { contents: 'import "./harness/cli/main.ts";', resolveDir: "." },
    outfile: "dist/main.cjs",
    format: "cjs",
    external: NOT_BUNDLED,
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 200,
    // A vm.Script can only require.
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "bundleUrl" },
    banner: {
      js: '(require, file) => { "use strict"; const bundleUrl = require("node:url").pathToFileURL(file).href;',
    },
    footer: { js: "}" },
    metafile: true,
  });
  writeFileSync("dist/LICENSES.txt", licensesOf(Object.keys(metafile.inputs)));
  copyFileSync("scripts/launcher.cjs", "dist/cli.cjs");
  chmodSync("dist/cli.cjs", 0o755);
  // Refusing a contract runs the code that every command starts with, and changes nothing.
  const { status, stderr } = spawnSync(process.execPath, ["dist/cli.cjs", "run", "--contract", "package.json"], {
    env: { HERMES_CERTIFY_WRITE_BYTECODE: "1" },
  });
  if (status !== 2) throw new Error(`the built command does not work: ${stderr}`);
}

function licensesOf(inputs) {
  const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...packages].sort().map((dir) => {
    const { name, version, license } = JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));
    const file = readdirSync(dir).find((one) => /^licen[cs]e/i.test(one));
    return `${name} ${version}\n\n${file ? readFileSync(join(dir, file), "utf8").trim() : license}\n`;
  });
  return notices.join("\n\n");
}

async function buildApi() {
  const output = { outdir: "dist", format: "esm", splitting: true, packages: "external" };
  await build({ ...COMMON, ...output, entryPoints: ["harness/index.ts"] });
  execFileSync("node_modules/.bin/tsc", ["--project", "scripts/tsconfig.types.json"], { stdio: "inherit" });
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
await buildCommand();
await buildApi();
