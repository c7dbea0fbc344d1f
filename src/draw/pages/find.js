// Searches the page's own list. Without scripts, the whole list simply stays in view.

import { FIT, searchIn } from "../../web/assets/names.js";
import { offerCalendar } from "./calendar.js";

const MOST_SHOWN = 12;
/** In pixels to a unit of a map. A smaller one gets a close-up too. */
const LEGIBLE = 0.6;

const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const list = /** @type {HTMLElement} */ (document.getElementById("people"));
/** The markup of each person's line. It becomes elements only when it is shown. */
const rows = (document.getElementById("everyone")?.textContent ?? "").match(/<li [^]*?<\/li>/g) ?? [];

/** @param {string[]} markup */
function itemsOf(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup.join("");
  return [...template.content.querySelectorAll("li")];
}

/** Each line with only its attributes. */
const heads = itemsOf(rows.map((row) => `${row.slice(0, row.indexOf(">"))}></li>`));
const seek = searchIn(
  heads.map((head, place) => ({ data: head.dataset, row: rows[place] })),
  ({ data: { name = "", aside = "", plain = "" } }) => [name, `${name} ${aside}`, plain],
);
const figure = document.createElement("figure");

/**
 * @param {string} name
 * @param {Record<string, string>} attributes
 */
function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

/** @param {HTMLElement} item */
function showMap(item) {
  const template = /** @type {HTMLTemplateElement | null} */ (document.getElementById(`room-${item.dataset.room}`));
  const way = item.dataset.way;
  if (!template || !way) return;
  const whole = /** @type {SVGSVGElement} */ (template.content.firstElementChild?.cloneNode(true));
  const [cx, cy] = way.slice(way.lastIndexOf(" ") + 1).split(",");
  whole.append(shape("polyline", { class: "way", points: way }), shape("circle", { class: "mark", cx, cy, r: "30" }));
  const caption = document.createElement("figcaption");
  caption.textContent = `The seat of ${item.querySelector(".who")?.textContent?.trim()}. Not you? Ask the staff.`;
  figure.replaceChildren(caption, whole);
  item.append(figure);
  const { width, height } = whole.viewBox.baseVal;
  if (Math.min(whole.clientWidth / width, whole.clientHeight / height) < LEGIBLE) {
    const closeUp = /** @type {SVGSVGElement} */ (whole.cloneNode(true));
    const [across, down] = [Math.min(width, 380), Math.min(height, 260)];
    const start = (/** @type {number} */ at, /** @type {number} */ span, /** @type {number} */ all) =>
      Math.max(0, Math.min(at - span / 2, all - span));
    closeUp.setAttribute("viewBox", `${start(+cx, across, width)} ${start(+cy, down, height)} ${across} ${down}`);
    closeUp.classList.add("close-up");
    figure.append(closeUp);
  }
  const label = shape("text", { class: "label", x: cx, y: cy });
  label.textContent = item.querySelector("b")?.textContent ?? "";
  figure.lastElementChild?.append(label);
}

/**
 * What to say of what was found. A line that may be somebody else's never stands without a word.
 * @param {ReturnType<typeof seek>} found
 */
function advice(found) {
  const [best] = found;
  if (!best) return search.value.trim() ? "Nobody matches." : "";
  if (found.length > MOST_SHOWN) return `${found.length} people match, and these are the first. Keep typing.`;
  const namesake = found.find(({ item, fit }) => fit === best.fit && "namesake" in item.data);
  if (namesake) {
    const aside = namesake.item.data.aside ?? "";
    const how = aside.startsWith("…") ? `“${aside}” is part of an id` : "Go by the id";
    return `More than one person has this name. ${how}: if no line has yours, ask the staff.`;
  }
  if (best.fit < FIT.exact)
    return found.length === 1
      ? "One match. Is this you? If not, ask the staff."
      : `${found.length} matches. Which is you?`;
  return found[1]?.fit === best.fit ? "More than one person matches. Make sure that the line is yours." : "";
}

function update() {
  const found = seek(search.value);
  const [best, next] = found;
  figure.remove();
  const items = itemsOf(found.slice(0, MOST_SHOWN).map(({ item }) => item.row));
  items.forEach(offerCalendar);
  list.replaceChildren(...items);
  status.textContent = advice(found);
  if (best?.fit >= FIT.start && best.fit > (next?.fit ?? FIT.none) && !("namesake" in best.item.data))
    showMap(items[0]);
  else if (best && document.querySelector("template")) status.textContent += " Tap your line to see the way.";
}

search.addEventListener("input", update);
list.addEventListener("click", ({ target }) => {
  const item = /** @type {HTMLElement} */ (target).closest("li");
  if (item) showMap(item);
});
// On paper it is a plain list of everyone.
addEventListener("beforeprint", () => (list.innerHTML = rows.join("")));
addEventListener("afterprint", update);
update();
