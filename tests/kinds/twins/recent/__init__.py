"""A correct context engine, which keeps the last message."""

from agent.context_engine import ContextEngine


class Recent(ContextEngine):
    name = "recent"

    def update_from_response(self, usage):
        self.last_prompt_tokens = usage.get("prompt_tokens", 0)

    def should_compress(self, tokens=None):
        return False

    def compress(self, messages, current_tokens=None, **_):
        return [{"role": "user", "content": "Earlier turns are left out."}, messages[-1]]


def register(ctx):
    ctx.register_context_engine(Recent())
