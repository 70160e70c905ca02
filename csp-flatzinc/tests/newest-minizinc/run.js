// Runs MiniZinc's WebAssembly build once for each job in the JSON on standard input, and prints
// the replies as JSON. The build is made for a web worker, so this plays the browser.

import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { runInNewContext } from "node:vm";

/** @param {string} name */
const read = (name) => readFileSync(new URL(`node_modules/minizinc/dist/${name}`, import.meta.url));

const channel = new EventEmitter();
const scope = {
  console,
  crypto,
  performance,
  setTimeout,
  clearTimeout,
  TextDecoder,
  TextEncoder,
  URL,
  WorkerGlobalScope: Object,
  importScripts: () => {},
  location: new URL("file:///minizinc-worker.js"),
  navigator: { language: "C" },
  /** @type {(type: string, listener: () => void) => void} */
  addEventListener: (type, listener) => void channel.on(type, listener),
  /** @param {{ type: string }} message */
  postMessage: (message) => channel.emit(message.type === "ready" ? "ready" : "reply", message),
  /** @param {string} name */
  fetch: async (name) =>
    new Response(new Uint8Array(read(name)), { headers: { "content-type": "application/wasm" } }),
};
runInNewContext(`self = globalThis; ${read("minizinc-worker.js")}`, scope);

/**
 * @param {object} data
 * @param {"ready" | "reply"} answer
 */
async function send(data, answer) {
  const answered = once(channel, answer);
  channel.emit("message", { data });
  return (await answered)[0];
}

await send({ wasmURL: "minizinc.wasm", dataURL: "minizinc.data" }, "ready");
const replies = [];
for (const job of /** @type {object[]} */ (await json(process.stdin))) {
  replies.push(await send(job, "reply"));
}
console.log(JSON.stringify(replies));
