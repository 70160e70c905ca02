import { defineConfig } from "vite";

export default defineConfig({
  root: "page",
  // So that it works from any path.
  base: "./",
  build: { outDir: "../dist", emptyOutDir: true },
  worker: { format: "es" },
});
