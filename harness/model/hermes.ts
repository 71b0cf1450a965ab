// What the checks know of Hermes beyond its hooks. The driver's part is in driver/certify_driver/hermes.

/** What a plugin may import because Hermes installs it. */
export const HERMES_LIBRARIES =
  /^(aiohttp|anthropic|anyio|certifi|click|croniter|cryptography|dateutil|dotenv|fastapi|fire|httpx|jinja2|jwt|markdown|openai|packaging|pathspec|PIL|prompt_toolkit|psutil|pydantic|pytz|requests|rich|ruamel|starlette|tenacity|tqdm|typing_extensions|urllib3|uvicorn|websockets|yaml)(\.|$)/;

/** Hermes throws away what these return. */
export const RESULT_IGNORED = /^(post_|on_session_|subagent_|pre_api_request$|api_request_error$)/;

/** Hermes delivers these from threads of its own. */
export const STREAM_HOOK = /^on_(stream_|interim_message)/;

/** Hermes makes these fields of a request from the session or the time. */
export const VOLATILE_FIELDS = ["prompt_cache_key", "metadata", "user"];

/** Hermes logs these of a tool that has worked, and has answered with an error of its own. */
export const ROUTINE_WARNING = /^Tool \S+ returned error/;

/** A call of one of these shows only that Hermes looked at a provider, and not that it used it. */
export const PASSIVE_METHOD = /^(setup|is_\w+|supports_\w+|get_\w*schemas?|check_fn|validate_config)$/;

/** The one method without which a provider of a kind has not been used. */
export const MAIN_METHODS: Record<string, string> = {
  context_engine: "compress",
  memory_provider: "initialize",
  platform: "send",
  model_provider: "turn",
  browser_provider: "create_session",
};

/** Changing what the model is sent is these methods' job. */
export const CONTEXT_METHODS = ["prefetch", "system_prompt_block", "on_pre_compress", "compress", "select_context"];

/** The fields of a request that hold the conversation, in any format. */
export const CONVERSATION_FIELDS = ["messages", "system", "input", "instructions"];

export const MIDDLEWARE = ["llm_execution", "llm_request", "tool_execution", "tool_request"];

/** A subagent is offered none of these. */
export const PARENT_TOOLS = ["delegate_task", "clarify", "memory", "send_message", "execute_code", "cronjob"];

/** The paths at which Hermes asks a provider for its models and prices, and a local one what server it is. */
export const SERVER_PROBE = /\/models$|^\/((v1\/)?props|version|api\/(tags|show))$/;
