// What the pages need of whatever answers them. This is the program's side; the web page puts its own in its place.

/** @typedef {Pick<Storage, "length" | "key" | "getItem" | "setItem" | "removeItem">} Items */

export const host = {
  /** @type {(address: string, options?: RequestInit) => Promise<Response>} */
  fetch: (address, options) => fetch(address, options),
  /** @type {() => Items} Where scans wait until they are answered. */
  scanItems: () => localStorage,
  /** @type {() => Items} Where this tab keeps what is to outlast a reload. */
  tabItems: () => sessionStorage,
  /** @type {(address: string) => import("./dom.js").Attributes} For a link that shows a file in a new tab. */
  linkTo: (address) => ({ href: address, target: "_blank" }),
  /** What has become of a change that was taken. */
  saved: () => "saved",
  /** @type {import("./visit.js").View} What stands under the menu. */
  bar: () => null,
  /** @type {import("./visit.js").View} What stands at the foot of the window. */
  status: () => null,
};
