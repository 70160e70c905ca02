import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = 4391;
/** The built folder has to work from any path. */
const PATH = "/some/other/path/";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  reporter: "dot",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    baseURL: `http://127.0.0.1:${PORT}${PATH}`,
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
      args: ["--disable-quic"],
    },
  },
  webServer: {
    command: `vite preview --host 127.0.0.1 --port ${PORT} --strictPort --base ${PATH}`,
    url: `http://127.0.0.1:${PORT}${PATH}`,
  },
});
