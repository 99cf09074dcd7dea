// Lists what there is to press, with like controls counted once.

import { kindOf, selectorOf } from "../lib/names.js";
import { ancestorsOf } from "../lib/tree.js";
import { controlsOf, FIELDS, isDeclared, isDisabled, nameOf, TICKS } from "./controls.js";

// More than this many in one place are data, and no toolbar or menu.
const MAX_TOOLBAR = 24;
const MAX_FILLED = 20;
const CHOSEN = `[aria-selected=true], [aria-current]:not([aria-current=false]), [type=radio]:checked,
  [role$=radio][aria-checked=true]`;
const SEEMS_CHOSEN = "[aria-pressed=true], .active, .selected, .current, .is-active, .is-selected, .on";
const SETS = "[role=tablist], [role=menu], [role=menubar], [role=toolbar], nav, menu";
/** @type {Record<string, string>} */
const SAMPLES = {
  email: "ada@example.com",
  url: "https://example.com",
  tel: "5550100123",
  number: "1",
  password: "Sample-pass-1",
  date: "2027-01-15",
  time: "10:30",
  "datetime-local": "2027-01-15T10:30",
  month: "2027-01",
  week: "2027-W03",
  color: "#336699",
  search: "a",
};

/**
 * What to fill a field with; nothing for one that cannot be filled.
 * @param {Element} element
 */
function sampleFor(element) {
  const field = /** @type {HTMLInputElement} */ (element);
  if (field.readOnly || field.type === "file") return undefined;
  if (element.matches(TICKS)) return "true";
  if (element.localName === "select") {
    const { options } = /** @type {HTMLSelectElement} */ (element);
    return [...options].find((option) => option.value && !option.selected && !option.disabled)?.text;
  }
  if (field.type === "range") return field.max || "100";
  const hint = `${field.name} ${field.id} ${field.inputMode} ${nameOf(field)}`;
  const guess = /mail/i.test(hint)
    ? "email"
    : /numeric|decimal/.test(hint)
      ? "number"
      : /search|filter/i.test(hint)
        ? "search"
        : "";
  return field.min || (SAMPLES[field.type] ?? SAMPLES[guess] ?? "Sample".padEnd(field.minLength, "e"));
}

/** @param {Element} element */
function isEmpty(element) {
  const field = /** @type {HTMLInputElement} */ (element);
  if (element.matches(TICKS)) return field.validity.valueMissing;
  return element.matches(FIELDS) && !(field.value ?? field.textContent) && sampleFor(field) !== undefined;
}

/**
 * Where it sits in the page, whichever row it is in and whatever its state.
 * @param {Element} element
 */
function placeOf(element) {
  const above = ancestorsOf(element).map((one) =>
    one.matches("tr, li") ? one.localName : one.localName + (one.classList[0] ?? ""),
  );
  return [element.localName, element.getAttribute("type"), element.role, ...above].join(" ");
}

/**
 * The row that each is in, if they are the controls of a list's rows.
 * @param {Element[]} group Controls in one place.
 */
function rowsOf(group) {
  if (group.length < 2 || (group.length <= MAX_TOOLBAR && group[0].closest(SETS))) return undefined;
  const chains = group.map((one) => [one, ...ancestorsOf(one)]);
  const last = chains[chains.length - 1];
  const level = chains[0].findIndex((one, at) => one === last[at]) - 1;
  const rows = chains.map((chain) => chain[level]);
  const count = new Set(rows).size;
  const saysMore = (/** @type {Element} */ row) => {
    const own = group.filter((_, at) => rows[at] === row);
    return own[0] === row
      ? row.childElementCount > 2
      : (row.textContent ?? "").replace(/\s/g, "").length >
          own
            .map((one) => one.textContent)
            .join("")
            .replace(/\s/g, "").length;
  };
  const isData = count > MAX_TOOLBAR || rows[0].matches("tr, th, td, [role=row], svg *, [role=option]");
  // Sections and settings are written one by one, and each has an id or a panel of its own.
  const isWritten = group[0].matches(`summary, [aria-expanded], [role=tab], ${FIELDS}`) && count <= 6;
  const isList = count > 2 && !isWritten && !/^\D+$/.test(group[0].id) && saysMore(rows[0]);
  return isData || isList ? rows : undefined;
}

/**
 * The empty fields that a control may be waiting for: its form's, or else the nearest.
 * @param {Element} control
 * @param {Element[]} empty
 */
function fieldsFor(control, empty) {
  const { form } = /** @type {HTMLButtonElement} */ (control);
  if (form) return empty.filter((field) => /** @type {HTMLInputElement} */ (field).form === form);
  const holder = ancestorsOf(control).find((one) => empty.some((field) => one.contains(field)));
  return empty.filter((field) => holder?.contains(field));
}

/** @param {Document} page */
export function movesOf(page) {
  const all = controlsOf(page);
  const names = new Map(all.map((one) => [one, nameOf(one)]));
  /**
   * @param {Element} one
   * @param {boolean} isFilled
   */
  const stepFor = (one, isFilled) => {
    const name = names.get(one);
    const peers = all.filter(
      (other) => names.get(other) === name && (!isFilled || other.matches(`${FIELDS}, ${TICKS}`)),
    );
    return {
      ...(isFilled ? { fill: name, with: sampleFor(one) } : { click: name }),
      nth: peers.indexOf(one) + 1,
    };
  };
  const usable = all.filter(
    (one) => !isDisabled(one) && (!one.matches(FIELDS) || sampleFor(one) !== undefined),
  );
  const empty = usable.filter(isEmpty);
  /** @type {Map<string, Element[]>} */
  const places = new Map();
  // A form's button is often disabled until its fields are filled.
  const waiting = all.filter(
    (one) =>
      isDisabled(one) &&
      one.matches("button, [type=submit]") &&
      fieldsFor(one, empty).length &&
      /** @type {HTMLButtonElement} */ (one).type === "submit" &&
      !!(/** @type {HTMLButtonElement} */ (one).form),
  );
  for (const one of [...usable, ...waiting]) {
    const place = placeOf(one);
    if (!places.get(place)?.push(one)) places.set(place, [one]);
  }
  return [...places].flatMap(([place, group]) => {
    const rows = rowsOf(group);
    /** @type {Map<string, Element>} */
    const distinct = new Map();
    let column = 0;
    group.forEach((one, at) => {
      column = rows && rows[at] === rows[at - 1] ? column + 1 : 0;
      const name = names.get(one) ?? "";
      const isOneOfMany = one.matches(TICKS) || /^\d+$/.test(name);
      const own = rows
        ? Math.min(column, 5)
        : isOneOfMany
          ? ""
          : group.length > 6
            ? name.replace(/\d+/g, "#")
            : name;
      const key = `${place} / ${own}`;
      const first = distinct.get(key);
      if (!first || first.matches(`${CHOSEN}, ${SEEMS_CHOSEN}`)) distinct.set(key, one);
    });
    return [...distinct].map(([key, one], rank) => {
      const isField = one.matches(FIELDS);
      const { form, type } = /** @type {HTMLButtonElement} */ (one);
      const isButton = one.matches(
        "button:not([role], [aria-expanded], [aria-pressed]), [type=submit], [type=button], [role=button]",
      );
      const fills = isButton ? fieldsFor(one, empty).slice(0, MAX_FILLED) : [];
      return {
        key,
        rank,
        step: stepFor(one, isField),
        fills: fills.map((field) => stepFor(field, true)),
        isButton,
        inRow: !!rows,
        nearFields:
          !form &&
          ancestorsOf(one)
            .slice(0, 3)
            .some((near) => fills.length && near.contains(fills[0])) &&
          !/search|filter/i.test(fills.map(nameOf).join()),
        submits: !!form && type === "submit",
        disabled: isDisabled(one),
        // A form's fields are filled on the way to its button.
        idle: one.matches(CHOSEN) || (isField && !!form && !one.matches("select, [type=search]")),
        mustAct: !isField && isDeclared(one) && !one.matches(SEEMS_CHOSEN),
        kind: kindOf(one),
        selector: selectorOf(one),
      };
    });
  });
}
