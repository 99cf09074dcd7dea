// The fields and statuses that a template's app shows, as the starting point for editing its mapping.

defineProbe("fields", {
  shown({ page }) {
    const entries = new Map();
    for (const element of page.querySelectorAll("[data-field]")) {
      const path = element.getAttribute("data-field");
      const group = element.closest("[data-group]")?.getAttribute("data-group");
      const label = element.textContent.trim().replace(/:$/, "");
      if (path && !entries.has(path)) entries.set(path, { path, label, ...(group && { group }) });
    }
    return [...entries.values()];
  },

  statuses({ page }) {
    const badges = Array.from(page.querySelectorAll(".badge[data-tone][title]"), (badge) => [
      badge.getAttribute("title"),
      badge.getAttribute("data-tone"),
    ]);
    return Object.fromEntries(badges);
  },
});
