import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["harness/**/*.test.{ts,tsx}", "tests/**/*.test.ts"],
    // The first test that needs real Hermes installs it.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    maxWorkers: 2,
    env: { HERMES_CERTIFY_ISOLATION: "process" },
  },
});
