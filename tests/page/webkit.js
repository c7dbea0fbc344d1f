// Drives WebKitGTK through its WebDriver, with the commands named as `marionette.js` has them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { scratch } from "../browser/harness.js";

const COMMANDS = {
  Navigate: () => "POST /url",
  Refresh: () => "POST /refresh",
  FindElement: () => "POST /element",
  ElementSendKeys: ({ id }) => `POST /element/${id}/value`,
  ExecuteScript: () => "POST /execute/sync",
  PerformActions: () => "POST /actions",
  GetWindowHandles: () => "GET /window/handles",
  SwitchToWindow: () => "POST /window",
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function withWebKit(test, work) {
  const [port, env] = [await freePort(), { ...process.env, HOME: scratch(test), NO_AT_BRIDGE: "1" }];
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], {
    env,
    stdio: "ignore",
    detached: true,
  });
  async function send(route, values) {
    const [method, path] = route.split(" ");
    const body = method === "POST" ? JSON.stringify(values) : undefined;
    const { value } = await (await fetch(`http://127.0.0.1:${port}${path}`, { method, body })).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  try {
    for (let waits = 0; waits < 300 && !(await send("GET /status").catch(() => null)); waits++) await sleep(200);
    const { sessionId } = await send("POST /session", { capabilities: {} });
    await work((command, values = {}) =>
      send(COMMANDS[command](values).replace(" ", ` /session/${sessionId}`), values),
    );
  } finally {
    process.kill(-driver.pid);
    await sleep(500);
  }
}
