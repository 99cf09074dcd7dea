import { h } from "../../shared/js/core/dom.js";
import { define } from "../../shared/js/layout/draw.js";

define("divider", () => h("hr"));
