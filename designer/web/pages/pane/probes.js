// Runs Python's questions. A probe's script is fetched on first use, and calls defineProbe.

/** @type {Map<string, { probe: Promise<Probe>, define: (probe: Probe) => void }>} */
const probes = new Map();

/**
 * @param {string} name
 * @param {Probe} probe
 */
export function defineProbe(name, probe) {
  probes.get(name)?.define(probe);
}

/**
 * @param {string} name
 * @param {Reporter} report
 */
function probeNamed(name, report) {
  let entry = probes.get(name);
  if (!entry) {
    /** @type {(probe: Probe) => void} */
    let define = () => {};
    /** @type {Promise<Probe>} */
    const probe = new Promise((resolve) => {
      define = resolve;
    });
    entry = { probe, define };
    probes.set(name, entry);
    report("answer", { lacks: name });
  }
  return entry.probe;
}

/**
 * @param {Question} question
 * @param {import("./app_frame.js").AppFrame | undefined} frame
 * @param {Reporter} report
 */
export async function answerQuestion(question, frame, report) {
  const probe = await probeNamed(question.probe, report);
  try {
    const view = /** @type {Subject["view"] | null | undefined} */ (frame?.element.contentWindow);
    if (!frame || !view?.document.documentElement) throw new Error("the pane shows no page");
    /** @param {object} details */
    const tell = (details) => report("told", { probe: question.probe, details });
    const value = await probe[question.name]({ view, page: view.document, frame, tell }, question.args);
    report("answer", { id: question.id, json: JSON.stringify(value ?? null) });
  } catch (error) {
    report("answer", { id: question.id, error: String(error) });
  }
}
