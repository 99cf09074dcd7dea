const MOTION = /\(\s*prefers-reduced-motion\s*(?::\s*([\w-]+)\s*)?\)/gi;
const POINTING = /\(\s*(?:any-)?(hover|pointer)\s*(?::\s*(\w+)\s*)?\)/gi;

/** @param {boolean} matches */
const constant = (matches) => (matches ? "(min-width: 0px)" : "(max-width: 0px)");

/**
 * Rewrites a media query so that it gives the answer that it would give a reader who wants less motion, or who
 * has a touch screen.
 * @param {string} query
 * @param {{ reducedMotion?: boolean, touch?: boolean }} needs
 */
export function rewriteQuery(query, { reducedMotion, touch }) {
  const calm = reducedMotion
    ? query.replace(MOTION, (_, value) => constant(value !== "no-preference"))
    : query;
  if (!touch) return calm;
  return calm.replace(POINTING, (_, feature, value) =>
    constant(/hover/i.test(feature) ? /none/i.test(value) : !value || /coarse/i.test(value)),
  );
}
