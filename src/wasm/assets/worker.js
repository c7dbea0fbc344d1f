// Runs the routes away from the window, on one event's files. It stores nothing, so it can be ended at any moment.

import start, { Program } from "hallplan-module";
import { XzReadableStream } from "xz-decompress";
import { changesBetween } from "./stamps.js";

/** @import {Outcome, Task} from "./stored.js" */

/** @type {{id: string, program: Program} | undefined} */
let open;

/** @param {string} base64 Of the module, packed by xz. */
async function load(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) packed[place] = text.charCodeAt(place);
  const unpacked = new XzReadableStream(/** @type {ReadableStream} */ (new Response(packed).body));
  await start({ module_or_path: await new Response(unpacked).arrayBuffer() });
}

/** @type {(task: Task) => Promise<Outcome>} */
async function answer({ id, stamps: before, changes: stored, request }) {
  const { method, path, query, body, length, isForPages } = request;
  if (open?.id !== id) open = { id, program: new Program(id, crypto.getRandomValues(new BigUint64Array(1))[0]) };
  const { program } = open;
  stored.forEach((bytes, file) => (bytes ? program.load(file, before[file], bytes) : program.remove(file)));
  const answer =
    program.refusal(method, path, length) ?? program.answer(method, path, query, new Uint8Array(body), isForPages);
  const [status, headers, stamps] = [answer.status(), JSON.parse(answer.headers()), JSON.parse(program.stamps())];
  const changes = changesBetween(before, stamps, (file) => program.read(file));
  return {
    status,
    headers,
    body: answer.body(),
    stamps,
    changes,
    listed: changes.size ? JSON.parse(program.listing()) : null,
  };
}

onmessage = ({ data }) =>
  (typeof data === "string" ? load(data) : answer(data)).then(
    (value) => postMessage({ value }),
    (error) => postMessage({ error: String(error) }),
  );
