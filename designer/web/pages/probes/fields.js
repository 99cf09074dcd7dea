// The fields and statuses that a template's app shows, as the starting point for editing its mapping.

defineProbe("fields", {
  shown({ page }) {
    const entries = new Map();
    for (const element of page.querySelectorAll("[data-field]:not(td > *)")) {
      const path = element.getAttribute("data-field");
      const entry = { path, label: element.textContent.trim().replace(/:$/, "") };
      const lines = element.closest(".lines")?.querySelector("h2");
      const group = element.closest("section.group")?.querySelector("h2")?.textContent;
      if (lines && lines !== element) entries.get(lines.getAttribute("data-field"))?.fields.push(entry);
      else if (path && !entries.has(path)) {
        entries.set(path, {
          ...entry,
          ...(lines && { format: "table", fields: [] }),
          ...(group && { group }),
          ...(element.closest("th.wide") && { wideOnly: true }),
          ...(element.closest("tbody") && { expanded: true }),
        });
      }
    }
    return [...entries.values()];
  },

  statuses({ page }) {
    // A page that is loading again has not lost its statuses.
    if (page.body?.dataset.state === "loading") return null;
    const badges = Array.from(page.querySelectorAll(".badge[data-tone][title]"), (badge) => [
      badge.getAttribute("title"),
      badge.getAttribute("data-tone"),
    ]);
    return Object.fromEntries(badges);
  },
});
