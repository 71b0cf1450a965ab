#!/usr/bin/env node
// The installed command, dist/cli.cjs. Compiling the bundle takes longer than most commands' work, so the build stores
// V8's bytecode for it. Under another Node there is none, and the bundle is compiled as usual.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const bundle = join(__dirname, "main.cjs");
const bytecode = join(__dirname, `main-${process.version}-${process.platform}-${process.arch}.bin`);
const script = new Script(readFileSync(bundle, "utf8"), {
  filename: bundle,
  cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
});
if (process.env.HERMES_CERTIFY_WRITE_BYTECODE)
  process.on("exit", () => writeFileSync(bytecode, script.createCachedData()));
script.runInThisContext()(require, bundle);
