import { h } from "../../shared/js/core/dom.js";
import { define } from "../../shared/js/layout/draw.js";
import { evaluate, extend } from "../../shared/js/layout/evaluate.js";

define("block", (_props, { node, scope, children }) => {
  const readers = Object.entries(node.props.args).map(([name, tree]) => [name, () => evaluate(tree, scope)]);
  return children(h("div"), undefined, extend(scope, Object.fromEntries(readers)));
});
