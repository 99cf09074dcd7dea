// Light or dark: the reader's choice if there is one, else the system's.
import { part } from "../shared/js/core/dom.js";
import { recall, remember } from "./storage.js";

export function startScheme() {
  const prefersLight = matchMedia("(prefers-color-scheme: light)");
  let chosen = recall("scheme");
  const isLight = () => (chosen ? chosen === "light" : prefersLight.matches);
  const apply = () => {
    document.documentElement.dataset.theme = isLight() ? "light" : "dark";
    const label = `Switch to the ${isLight() ? "dark" : "light"} theme`;
    Object.assign(part("scheme"), { title: label, ariaLabel: label });
  };
  prefersLight.addEventListener("change", apply);
  part("scheme").addEventListener("click", () => {
    chosen = isLight() ? "dark" : "light";
    remember("scheme", chosen);
    apply();
  });
  apply();
}
