// A bad network on loopback, between a browser and hallplan.

import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export const FATES = ["drop request", "drop answer", "cut", "delay", "repeat"];

/** Numbers from 0 to 1, the same for the same seed. */
export function seeded(seed) {
  let state = seed * 7919 + 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** `fate` says what becomes of each request to the API: one of FATES, "hold", "slow", or anything else to pass it on. */
export async function proxy(test, target) {
  const network = { address: "", fate: () => "pass", repeats: [] };
  const server = createServer(async (request, response) => {
    const body = ["POST", "PATCH"].includes(request.method) ? await buffer(request).catch(() => undefined) : undefined;
    const fate = request.url.startsWith("/api/") ? network.fate(request) : "pass";
    const pass = async () => {
      const headers = Object.entries(request.headers).filter(([name]) => name.startsWith("hallplan-"));
      const answer = await fetch(target + request.url, { method: request.method, headers, body });
      return { answer, bytes: Buffer.from(await answer.arrayBuffer()) };
    };
    const forward = () => pass().catch(() => null);
    if (fate === "hold") return;
    if (fate === "slow") await sleep(150);
    const passed = fate !== "drop request" && (await forward());
    if (!passed || fate === "drop answer") return request.socket.destroy();
    if (fate === "repeat") network.repeats.push(sleep(1500).then(forward));
    if (fate === "delay") await sleep(700);
    const { answer, bytes } = passed;
    const kept = [...answer.headers].filter(([name]) => ["content-type", "content-disposition"].includes(name));
    response.writeHead(answer.status, { ...Object.fromEntries(kept), Connection: "close" });
    response.end(fate === "cut" ? bytes.subarray(0, bytes.length >> 1) : bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => (server.close(), server.closeAllConnections()));
  network.address = `http://127.0.0.1:${server.address().port}`;
  return network;
}
