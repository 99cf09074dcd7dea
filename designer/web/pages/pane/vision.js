const SVG = "http://www.w3.org/2000/svg";

/**
 * Filters the whole pane, backdrop included, through a colour matrix in linear light.
 * @param {string} matrix The 20 values of feColorMatrix, or nothing for ordinary sight.
 */
export function simulateVision(matrix) {
  document.querySelector("svg")?.remove();
  document.documentElement.style.filter = matrix && "url(#vision)";
  if (!matrix) return;
  const [svg, filter, step] = ["svg", "filter", "feColorMatrix"].map((tag) =>
    document.createElementNS(SVG, tag),
  );
  filter.id = "vision";
  step.setAttribute("values", matrix);
  document.body.appendChild(svg).appendChild(filter).append(step);
}
