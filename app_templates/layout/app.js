import { startLayout } from "../shared/js/layout/start.js";

startLayout();
