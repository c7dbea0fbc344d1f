// The web page that `release/build.py browser` has made, on the disk and on a static server.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [, version] = /^version = "(.*)"/m.exec(readFileSync(new URL("../../Cargo.toml", import.meta.url), "utf8"));
export const PAGE = resolve(process.env.HALLPLAN_PAGE ?? `target/archives/hallplan-${version}.html`);

/** Each gives the page's address, and a list of whatever else its server is asked for. */
export const PLACES = {
  disk: async () => ({ address: pathToFileURL(PAGE).href, asked: [] }),

  async server(test) {
    const asked = [];
    const server = createServer(({ url }, response) => {
      if (url !== "/school/seats.html") asked.push(url);
      response.writeHead(200, { "Content-Type": "text/html" }).end(readFileSync(PAGE));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    test.after(() => (server.close(), server.closeAllConnections()));
    return { address: `http://127.0.0.1:${server.address().port}/school/seats.html`, asked };
  },
};

export const CLASS = [
  "Zoë Müller",
  "李明",
  "<b>Bo</b> & Co",
  ...Array.from({ length: 27 }, (_, place) => `Pupil ${place}`),
];
