const MOTION = /\(\s*prefers-reduced-motion\s*(?::\s*([\w-]+)\s*)?\)/gi;

/**
 * Rewrites a media query so that it gives the answer that it would give a reader who wants less motion.
 * @param {string} query
 */
export function reduceMotion(query) {
  return query.replace(MOTION, (_, value) =>
    value === "no-preference" ? "(max-width: 0px)" : "(min-width: 0px)",
  );
}
