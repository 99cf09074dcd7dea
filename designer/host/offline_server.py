"""Answers an app's calls to its server from the scenario, when no server is there."""

from designer.host.events import RESOURCE_NOT_FOUND, Call, DelayedMessages, Event, Message, Unanswered
from designer.host.resource import MIME_TYPE
from designer.host.scene import STATES_WITH_FIXTURE, Scene
from designer.project.replies import MAX_DELAY
from designer.project.results import error_result

# What an app with the option `report_usage` calls.
USAGE_TOOL = "report-usage"

NO_REPLY = "The preview has no reply for the tool"


def answer_offline(scene: Scene, call: Call, events: list[Event]) -> list[Message]:
    if call.method == "tools/call":
        return _call_tool(scene, call, events)
    own = {"uri": scene.resource.uri, "mimeType": MIME_TYPE, "text": scene.app.html}
    saved = [*(scene.scenario.resources if scene.scenario else ()), *([own] if own["uri"] else [])]
    if call.method == "resources/list":
        by_uri = {entry["uri"]: entry for entry in saved}
        listed = [
            {"uri": uri, "name": uri} | {key: entry[key] for key in ("name", "mimeType") if entry.get(key)}
            for uri, entry in by_uri.items()
        ]
        return call.result({"resources": listed})
    uri = call.params["uri"]
    if contents := [entry for entry in saved if entry["uri"] == uri]:
        return call.result({"contents": contents})
    return call.error(RESOURCE_NOT_FOUND, f"The scenario has no resource {uri}")


def _call_tool(scene: Scene, call: Call, events: list[Event]) -> list[Message]:
    name, arguments = call.params["name"], call.params.get("arguments") or {}
    if name == USAGE_TOOL:
        return call.result({"content": []})
    # An app that fetches its own data must reach loading, empty and error too.
    state_decides = name == scene.tool and scene.cell.state not in STATES_WITH_FIXTURE
    if not state_decides and (reply := scene.reply_to(name, arguments)):
        # A long poll, as `pull` saves it. Checks skip delays, and the app would ask again without end.
        if reply.delay == MAX_DELAY and reply.result and reply.result.get("isError"):
            return []
        messages = call.result(scene.result_of(reply.data, reply.result))
        if not reply.delay:
            return messages
        events.append(DelayedMessages(reply.delay, messages))
        return []
    if name != scene.tool:
        events.append(Unanswered(name, arguments, got_fixture=scene.tool is None))
    # Plain HTML has no known tool, so any call may be the one that its fixture came from.
    if scene.tool not in (None, name):
        return call.result(error_result(f"{NO_REPLY} {name}."))
    result = scene.tool_result()
    return [] if result is None else call.result(result)
