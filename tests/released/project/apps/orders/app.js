const { h } = App;
const log = h("p", { id: "own-log" });
const actions = {
  Call: () => App.callTool("ship-order", { ref: "A1" }),
  Open: () => App.navigate("account", { id: "A1" }),
  Elsewhere: () => App.navigate("invoices", { year: 2024 }, "list-invoices"),
  Say: () => App.sendMessage("Explain these orders"),
  Link: () => App.openLink("https://shop.example/help"),
  Ask: () => App.confirm("Ship both orders?", "Ship them"),
  Again: () => void App.refresh(),
};

function button([name, run]) {
  const onclick = async () => {
    log.textContent = `${name}: ${JSON.stringify(await run())}`;
  };
  return h("button", { class: "button", "data-own": name, onclick }, name);
}

App.onRender((data, content) => {
  const formats = [
    App.format(1234.5, { format: "money", currency: "GBP" }),
    App.format(1999, { format: "money", minor_units: true }),
    App.format(1234567),
    App.format(12.5, { format: "percent" }),
    App.format("2024-03-10", { format: "date" }),
    App.format("past_due", { format: "words" }),
    App.format(true),
    App.format(null),
  ];
  for (const row of content.querySelectorAll("tbody tr")) row.cells[0].append(h("small", {}, " (seen)"));
  content.append(
    h("p", { id: "own-count", style: { "font-weight": "700" } }, data.search.edges.length, " orders in ", App.options.currency),
    h("ul", {}, formats.map((text) => h("li", {}, text))),
    h("p", {}, "<b>stays text</b>", false, null),
    h("div", { id: "own-actions", class: "actions" }, Object.entries(actions).map(button)),
    log,
  );
});
