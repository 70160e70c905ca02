import { expose } from "comlink";
import * as engine from "./built/csp_web.js";

const api = { ...engine, start: (module: WebAssembly.Module) => void engine.initSync({ module }) };
export type Api = typeof api;

expose(api);
