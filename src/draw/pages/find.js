// Searches the page's own list. Without scripts, the whole list simply stays in view.

import { FIT, searchIn } from "../../web/assets/names.js";

const MOST_SHOWN = 12;

const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const list = /** @type {HTMLElement} */ (document.getElementById("people"));
const people = [...list.querySelectorAll("li")];
const seek = searchIn(people, (item) => [
  item.querySelector(".who bdi")?.textContent ?? "",
  item.querySelector(".who")?.textContent ?? "",
  item.dataset.plain ?? "",
]);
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
  figure.replaceChildren(template.content.cloneNode(true));
  const [cx, cy] = way.slice(way.lastIndexOf(" ") + 1).split(",");
  const label = shape("text", { class: "label", x: cx, y: cy });
  label.textContent = item.querySelector("b")?.textContent ?? "";
  figure.firstElementChild?.append(
    shape("polyline", { class: "way", points: way }),
    shape("circle", { class: "mark", cx, cy, r: "30" }),
    label,
  );
  item.append(figure);
}

function update() {
  const found = seek(search.value);
  figure.remove();
  list.replaceChildren(...found.slice(0, MOST_SHOWN).map(({ item }) => item));
  if (found[0]?.fit >= FIT.start && found[0].fit > (found[1]?.fit ?? FIT.none)) showMap(found[0].item);
  if (found.length > MOST_SHOWN) status.textContent = `${found.length} people match. Keep typing.`;
  else if (found.length > 1 && document.querySelector("template")) status.textContent = "Tap your line to see the way.";
  else status.textContent = search.value.trim() && !found.length ? "Nobody matches." : "";
}

search.addEventListener("input", update);
list.addEventListener("click", ({ target }) => {
  const item = /** @type {HTMLElement} */ (target).closest("li");
  if (item) showMap(item);
});
// On paper it is a plain list of everyone.
addEventListener("beforeprint", () => list.replaceChildren(...people));
addEventListener("afterprint", update);
update();
