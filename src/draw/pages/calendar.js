// One person's timetable as an iCalendar file (RFC 5545). Its times have no zone, as those on the wall have none.

/** @param {string} text */
const escaped = (text) => text.replace(/[\\;,]/g, "\\$&").replace(/\s+/g, " ");

/**
 * A line may have 75 bytes, and goes on after a space.
 * @param {string} line
 */
function foldedLine(line) {
  let [text, bytes] = ["", 0];
  for (const letter of line) {
    const size = new TextEncoder().encode(letter).length;
    if (bytes + size > 75) [text, bytes] = [`${text}\r\n `, 1];
    [text, bytes] = [text + letter, bytes + size];
  }
  return `${text}\r\n`;
}

/**
 * @param {string} title The event's.
 * @param {HTMLElement} item The person's line.
 */
function calendarOf(title, item) {
  const who = item.querySelector(".who")?.textContent?.trim();
  const now = new Date().toISOString().replace(/[-:]|\.\d+/g, "");
  /** @param {HTMLElement} sitting */
  function entry({ dataset: { start, end, exam }, children: [when, where] }) {
    const [room, seat] = [...where.children].map((part) => part.textContent);
    // A file that is imported again then replaces an exam's entry, even if its time has changed.
    const name = [title, who, exam || when.firstChild?.textContent].join(" ");
    return [
      "BEGIN:VEVENT",
      `UID:${encodeURIComponent(name)}-${(turns[name] = (turns[name] ?? 0) + 1)}@hallplan`,
      `DTSTAMP:${now}`,
      `DTSTART:${start}`,
      ...(end ? [`DTEND:${end}`] : []),
      `SUMMARY:${escaped(exam ? `${exam} (${title})` : title)}`,
      `LOCATION:${escaped(seat ? `${room}, seat ${seat}` : "Ask the staff for your seat")}`,
      `DESCRIPTION:${escaped(`For ${who}. Any extra time comes on top.`)}`,
      "END:VEVENT",
    ];
  }
  /** @type {Record<string, number>} */
  const turns = {};
  const entries = [...item.querySelectorAll("div")].flatMap(entry);
  const head = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//hallplan//timetable//EN"];
  return [...head, ...entries, "END:VCALENDAR"].map(foldedLine).join("");
}

/**
 * It is offered only if it would hold all of the person's sittings.
 * @param {HTMLElement} item
 */
export function offerCalendar(item) {
  if (!item.querySelector("[data-start]") || item.querySelector(".sitting:not([data-start])")) return;
  const button = Object.assign(document.createElement("button"), { type: "button", className: "calendar" });
  button.textContent = "Add to my calendar";
  button.onclick = ({ detail }) => {
    if (detail > 1) return;
    const title = document.title.slice(document.title.indexOf("·") + 2);
    const href = URL.createObjectURL(new Blob([calendarOf(title, item)], { type: "text/calendar" }));
    Object.assign(document.createElement("a"), { href, download: "timetable.ics" }).click();
  };
  item.append(button);
}
