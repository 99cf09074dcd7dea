import { define } from "../../shared/js/layout/draw.js";
import { container } from "../../shared/js/layout/parts.js";

define("card", container);
