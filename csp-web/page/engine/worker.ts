import { expose } from "comlink";
import * as engine from "./built/csp_web.js";
import { LeaseHolder } from "./lease.ts";

const holder = new LeaseHolder();
const api = {
  ...engine,
  start(module: WebAssembly.Module): void {
    engine.initSync({ module });
    engine.goOnWhile(() => holder.isWanted());
  },
  takeLease: (lease: string) => holder.take(lease),
};
export type Api = typeof api;

expose(api);
