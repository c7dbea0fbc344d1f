// The event's rooms: added from a sheet, drawn here or described.

import { api } from "../api.js";
import { callout, h } from "../dom.js";
import { KEY } from "../grid.js";
import { questionsView } from "../parts/cures.js";
import { button, hint, link, row } from "../parts/widgets.js";
import { roomName } from "../parts/words.js";
import { setting } from "../state/settings.js";
import { obstacles, roomCard } from "./card.js";
import { draft } from "./draft.js";
import { newRooms } from "./new.js";
import { RoomPicture } from "./picture.js";

/** With more rooms than this, one is shown at a time. */
const FEW_ROOMS = 6;

/** @param {import("../types.js").Diagnostic} question */
const namesRoom = ({ message }) => message.some((part) => typeof part === "object" && "room" in part);

function unsavedDrawing() {
  const drawing = draft.get();
  const words = `The drawing of ${drawing?.name || "a new room"} is not saved yet. `;
  return (
    drawing && (drawing.isChanged || !drawing.original) && callout("problem", words, link("#draw", "Go on with it"))
  );
}

/** @type {() => import("../visit.js").Visit} */
export function roomsPage() {
  /** @type {RoomPicture[]} */
  const pictures = [];
  let [chosen, known] = [0, Infinity];
  return {
    async load() {
      const [rooms, roster] = await Promise.all([api("GET rooms"), api("GET people")]);
      if (rooms.length > known) chosen = rooms.length - 1;
      known = rooms.length;
      return () => {
        const linked = /\/rooms\.(\d+)/.exec(location.hash)?.[1];
        chosen = Math.max(0, Math.min(Number(linked ?? chosen), rooms.length - 1));
        const shown = rooms.length > FEW_ROOMS ? [chosen] : [...rooms.keys()];
        const found = rooms.map((_, index) => obstacles(index, roster));
        const isTroubled = found.map(
          ({ problems, questions }, index) => "error" in rooms[index] || problems.length + questions.length > 0,
        );
        const isElsewhere = (/** @type {import("../types.js").Diagnostic} */ question) =>
          found.some(({ questions }, index) => questions.includes(question) && !shown.includes(index)) ||
          (namesRoom(question) && found.every(({ questions }) => !questions.includes(question)));
        /** @type {(room: import("../types.js").RoomView, index: number) => HTMLElement} */
        const tab = (room, index) => {
          const name = "layout" in room ? room.layout.name : roomName(setting("rooms", index) ?? {});
          return button(`${isTroubled[index] ? "⚠ " : ""}${name}`, () => (chosen = index), {
            "aria-pressed": String(index === chosen),
          });
        };
        return [
          h("h1", {}, "Rooms"),
          isTroubled.includes(true)
            ? callout(
                "problem",
                link(`#rooms/rooms.${isTroubled.indexOf(true)}`, "A room needs a look"),
                " before a plan can be made.",
              )
            : rooms.length > 0 && h("p", {}, link("#rules", "Next: rules")),
          questionsView(roster.questions.filter(isElsewhere)),
          unsavedDrawing(),
          newRooms(roster.people.length),
          rooms.length > FEW_ROOMS && row(rooms.map(tab)),
          shown.map((index) => roomCard(index, rooms[index], roster, (pictures[index] ??= new RoomPicture(index)))),
          rooms.length > 0 && hint(KEY),
        ];
      };
    },
  };
}
