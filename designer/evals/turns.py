"""One turn of a conversation: the prompt, the model's calls with their results, and its answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from designer.evals.tools import ProjectTools
from designer.models.client import Model
from designer.models.messages import Json, ToolCall, assistant_message

MAX_STEPS = 6


@dataclass
class Turn:
    prompt: str
    # What the apps on show had told the model.
    context: str = ""
    calls: list[ToolCall] = field(default_factory=list)
    # For each call, the text that the model was given.
    results: list[str] = field(default_factory=list)
    answer: str = ""
    cut_short: bool = False

    def as_json(self) -> Json:
        called = [
            one.as_json() | {"result": text} for one, text in zip(self.calls, self.results, strict=True)
        ]
        parts = {"prompt": self.prompt, "context": self.context, "called": called, "answer": self.answer}
        return {key: value for key, value in parts.items() if value}


History = Sequence[Turn | Json]


def play_turn(
    model: Model,
    tools: ProjectTools,
    turn: Turn,
    history: History = (),
    call_tool: Callable[[ToolCall], Json] | None = None,
    least_calls: int = 0,
) -> Turn:
    """Goes on until the model answers in words, or only repeats its last step after `least_calls`."""
    messages: list[Json] = [{"role": "system", "content": tools.instructions}]
    for earlier in history:
        messages += _replayed(earlier, tools, len(messages)) if isinstance(earlier, Turn) else [earlier]
    messages.append(_prompt_message(turn))
    last_step: list[Json] = []
    for _ in range(MAX_STEPS + least_calls):
        answer = model.ask(messages, list(tools.offered.values()))
        turn.answer, turn.cut_short = answer.text, answer.cut_short
        step = [call.as_json() for call in answer.calls]
        if not step or (step == last_step and len(turn.calls) >= least_calls):
            break
        results = [tools.text_for_model((call_tool or tools.sample_result)(call)) for call in answer.calls]
        messages += _step_messages(answer.text, answer.calls, results, len(messages))
        turn.calls += answer.calls
        turn.results += results
        last_step = step
    return turn


def _prompt_message(turn: Turn) -> Json:
    context = f"[What the app on show reports]\n{turn.context}\n\n" if turn.context else ""
    return {"role": "user", "content": context + turn.prompt}


def _step_messages(text: str, calls: Sequence[ToolCall], results: Sequence[str], at: int) -> list[Json]:
    # Some providers take only ids of nine letters and digits.
    named = [replace(call, id=call.id or f"c{at:04}{number:04}") for number, call in enumerate(calls)]
    answers = (
        {"role": "tool", "tool_call_id": call.id, "content": result}
        for call, result in zip(named, results, strict=True)
    )
    return [assistant_message(text, named), *answers]


def _replayed(turn: Turn, tools: ProjectTools, at: int) -> list[Json]:
    results = [
        text or tools.text_for_model(tools.sample_result(call))
        for call, text in zip(turn.calls, turn.results, strict=True)
    ]
    calls = [replace(call, id="") for call in turn.calls]
    step = _step_messages("", calls, results, at) if calls else []
    return [_prompt_message(turn), *step, assistant_message(turn.answer or "Done.", ())]
