// A process of its own, so that neither esbuild nor its service stays in the server's memory.
//   bundle           writes dist/server.mjs, its thread dist/next-worker.mjs, the command line dist/parlour.mjs,
//                    dist/inside-next.mjs for `next start` and `next dev`, dist/background-tasks.mjs for other processes,
//                    and dist/check-settings.mjs for the start to call before a long build
//   imports FILE     writes to FILE the list of source files that the pages import
import { rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { filesIn } from "./step.mjs";

/** @type {import("esbuild").BuildOptions} */
const shared = {
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
  outdir: "dist",
};

const [command, listFile = ""] = process.argv.slice(2);
if (command === "bundle") {
  rmSync("dist/chunks", { recursive: true, force: true });
  await build({
    ...shared,
    entryPoints: {
      server: "server/main.ts",
      "next-worker": "server/web/next/next-worker.ts",
      "inside-next": "server/web/next/inside-next.ts",
      "background-tasks": "server/background-tasks.ts",
      parlour: "cli/main.ts",
      "check-settings": "scripts/setup/check-settings.ts",
    },
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
    outExtension: { ".js": ".mjs" },
    sourcemap: true,
  });
} else {
  const { metafile } = await build({
    ...shared,
    entryPoints: ["proxy.ts", "app"].flatMap(filesIn).filter((file) => /\.tsx?$/.test(file)),
    external: ["*.css", "*.svg", "*.png", "*.woff2"],
    metafile: true,
    write: false,
  });
  writeFileSync(listFile, Object.keys(metafile.inputs).join("\n"));
}
