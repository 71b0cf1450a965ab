import { merge } from "../../../base/merge.ts";
import type { ApiFormat } from "../../../model/vocabulary.ts";
import { CONTEXT_LENGTH, MODEL } from "../../provider/billing.ts";

type Config = Record<string, unknown>;

const API_MODES: Record<ApiFormat, string> = {
  chat: "chat_completions",
  anthropic: "anthropic_messages",
  responses: "codex_responses",
  bedrock: "bedrock_converse",
};

/** Keeps Hermes off the network, and from making requests that a scenario did not ask for. */
const QUIET: Config = {
  security: { tirith_enabled: false, allow_lazy_installs: false },
  model_catalog: { enabled: false },
  agent: { environment_probe: false },
  auxiliary: { title_generation: { enabled: false } },
  // It hashes a password whenever plugins are loaded.
  plugins: { disabled: ["dashboard_auth/basic"] },
  tools: { tool_search: { enabled: "off" } },
  platform_toolsets: { api_server: ["file", "terminal"], cron: ["file", "terminal"] },
};

export const QUIET_ENVIRONMENT = {
  HERMES_DISABLE_LAZY_INSTALLS: "1",
  AWS_EC2_METADATA_DISABLED: "true",
  // No TLS connection can be made, and reading the root certificates for each new client is a third of a turn's work.
  HERMES_SKIP_SSL_GUARD: "1",
  SSL_CERT_DIR: "/nonexistent",
  // 0.17.0 offers web_search only with this. It is never reached, and a contract may set another.
  SEARXNG_URL: "http://127.0.0.1:9",
};

/** Hermes fetches a model list from the internet unless its home holds a fresh one. */
export const MODELS_CACHE = { path: "models_dev_cache.json", data: JSON.stringify({ certify: { models: {} } }) };

export function route(api: ApiFormat, endpoint: string, apiKey: string): Config {
  return { base_url: api === "anthropic" ? endpoint : `${endpoint}/v1`, api_key: apiKey, api_mode: API_MODES[api] };
}

/** Hermes leaves Bedrock's address and key to boto3, which would also try again by itself, unseen by any hook. */
export function routeEnvironment(api: ApiFormat, endpoint: string, apiKey: string): Record<string, string> {
  return api === "bedrock"
    ? { AWS_ENDPOINT_URL: endpoint, AWS_BEARER_TOKEN_BEDROCK: apiKey, AWS_MAX_ATTEMPTS: "1" }
    : {};
}

export function hermesConfig(modelRoute: Config, enabled: string[], ...overrides: Config[]): Config {
  const model = { default: MODEL, provider: "custom", context_length: CONTEXT_LENGTH, ...modelRoute };
  // A plugin under test may stand in the place of the one that is otherwise disabled.
  const plugins = { enabled, ...(enabled.includes("basic") && { disabled: [] }) };
  return [...overrides, { model, plugins }].reduce(merge, QUIET);
}
