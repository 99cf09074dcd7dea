// Runs inside a standalone chat page: answers its requests from the fixture, and asks the fixture's questions.

const { state, scheme, error, data } = JSON.parse(
  decodeURIComponent(document.currentScript?.dataset.script ?? ""),
);
/** @type {{question: string, answer: string, sources?: object[]}[]} */
const turns = data.turns?.length ? data.turns : [{ question: "Hello", answer: "This fixture has no turns." }];
/** How many questions are asked for the reviewer, and the one that is left unanswered. */
const scripted = { empty: 0, loading: 1, error: 1 }[String(state)] ?? turns.length;
const pending = { loading: 1, updating: turns.length }[String(state)];
let asked = 0;

function askNext() {
  const box = document.querySelector("textarea");
  if (!box || asked >= scripted) return;
  const before = asked;
  box.value = turns[asked].question;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }));
  // The page takes no question while it still draws an answer.
  setTimeout(() => asked === before && askNext(), 100);
}

/** @param {RequestInfo | URL} address */
async function answer(address) {
  if (!String(address).endsWith("/chat")) return Response.json({ conversation_id: "review" });
  const turn = turns[asked++ % turns.length];
  if (state === "error") return Response.json({ error: data.error ?? error }, { status: 500 });
  if (asked === pending && state === "loading") return new Promise(() => {});
  const finished = asked !== pending;
  const events = [
    { type: "sources", sources: turn.sources ?? [] },
    { type: "delta", text: finished ? turn.answer : turn.answer.slice(0, turn.answer.length / 2) },
    ...(finished ? [{ type: "done", conversation_id: "review" }] : []),
  ];
  const body = new ReadableStream({
    start(stream) {
      stream.enqueue(
        new TextEncoder().encode(events.map((one) => `data: ${JSON.stringify(one)}\n\n`).join("")),
      );
      if (finished) stream.close();
    },
  });
  setTimeout(askNext, 50);
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
}

// A sandboxed frame does not take its preferred scheme from the page round it.
const matchRealMedia = window.matchMedia;
window.matchMedia = (query) =>
  matchRealMedia(
    query.replace(/\(prefers-color-scheme: (\w+)\)/, (_, asked) => (asked === scheme ? "all" : "not all")),
  );
window.fetch = answer;
addEventListener("load", askNext);
