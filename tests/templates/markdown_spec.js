// Draws the examples of the two specifications, and compares each with the HTML that it should give.
import { markdown } from "../../app_templates/shared/js/markdown/markdown.js";

const BASE = "https://example.com/docs/";
const BLOCK = /^(p|h\d|ul|ol|li|blockquote|pre|hr|br|table|thead|tbody|tr|th|td)$/;
const RAW_HTML = /<(\/?[a-z][a-z\d-]*(\s[^<]*)?\/?>|[!?])/gi;

const address = (url) => unescape(URL.parse(url, BASE)?.href ?? url);

/** Tags, text and the attributes that carry meaning. A picture counts as a link to it. */
function outline(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data.replaceAll("<", "&lt;");
  const get = (name) => node.getAttribute(name) ?? "";
  let tag = node.dataset.level ? `h${node.dataset.level}` : node.localName;
  let inner = [...node.childNodes].map(outline).join("");
  if (tag === "div") return inner;
  if (tag === "pre") inner = JSON.stringify(node.textContent);
  if (tag === "img" && node.closest("a")) return get("alt");
  if (tag === "img") [tag, inner] = ["a", get("alt") || get("src")];
  const facts = [tag === "a" && address(get("href") || get("src")), get("title"), get("align")];
  facts.push(node.start !== 1 && node.start?.toString(), node.checked);
  const text = `<${[tag, ...facts.filter(Boolean)].join(" ")}>${inner}</${tag}>`;
  return BLOCK.test(tag) ? `\0${text.replace(inner, () => `\0${inner}\0`)}\0` : text;
}

function compared(nodes) {
  return [...nodes]
    .map(outline)
    .join("")
    .replace(/\n*\0[\n\0]*/g, "");
}

/** An example is about raw HTML if a tag of its source comes out as it went in. */
function hasRawHtml({ markdown, html, section }) {
  const passedOn = markdown.match(RAW_HTML)?.some((tag) => html.includes(tag));
  return passedOn || /HTML/.test(section);
}

window.markdown = markdown;
window.measure = (examples) =>
  examples
    .filter((example) => !hasRawHtml(example))
    .map(({ markdown: source, html }) => {
      const wanted = new DOMParser().parseFromString(html, "text/html").body;
      for (const code of wanted.querySelectorAll("pre code")) code.textContent = code.textContent.slice(0, -1);
      return { source, wanted: compared(wanted.childNodes), got: compared(markdown(source, { base: BASE })) };
    });
