// An organiser in a browser that WebDriver drives, with presses of 100 ms.

import { setTimeout as sleep } from "node:timers/promises";

export const ENTER = "\uE007";

export function organiser(ask) {
  async function find(path) {
    for (let tries = 0; ; tries++) {
      try {
        return await ask("FindElement", { using: "xpath", value: path });
      } catch (error) {
        if (tries > 300) throw error;
        await sleep(100);
      }
    }
  }
  const sees = (text) => find(`//body[main[@aria-busy="false"] and contains(., "${text}")]`);
  async function press(path) {
    const origin = await find(path);
    await ask("ExecuteScript", { script: "arguments[0].scrollIntoView({ block: 'center' })", args: [origin] });
    const actions = [
      { type: "pointerMove", origin, x: 0, y: 0 },
      { type: "pointerDown", button: 0 },
      { type: "pause", duration: 100 },
      { type: "pointerUp", button: 0 },
    ];
    await ask("PerformActions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }
  return {
    sees,
    press,
    find,
    click: (words) => press(`//*[(self::button or self::a) and normalize-space() = "${words}"]`),
    type: async (id, text) => ask("ElementSendKeys", { id: Object.values(await find(`//*[@id="${id}"]`))[0], text }),
  };
}
