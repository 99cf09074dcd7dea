App.onRender((data, content) => {
  const labels = ["Red", "Green", "Blue"];
  for (const type of ["line", "area", "column", "bar", "donut", "pie", "sparkline"]) {
    const chart = App.chart({ type, title: `Own ${type}`, labels, values: [50, 30, 20] });
    content.append(App.h("div", { "data-chart": type }, chart));
  }
  content.append(App.h("div", { "data-chart": "progress" }, App.chart({ type: "progress", title: "Goal", value: 30, target: 40 })));
});
