// A process of its own, so that neither esbuild nor its service stays in the server's memory.
//   bundle           writes dist/server.mjs, its thread dist/next-worker.mjs, the command line dist/parlour.mjs,
//                    dist/inside-next.mjs for `next start` and `next dev`, dist/background-tasks.mjs for other processes,
//                    and dist/check-settings.mjs for the start to call before a long build
//   imports FILE     writes to FILE the list of source files that the pages import
import { rmSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { build } from "esbuild";
import { filesIn } from "./step.mjs";

/** @type {import("esbuild").BuildOptions} */
const shared = {
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  outdir: "dist",
};

/**
 * Libraries go into the bundle, because Node takes longer to find and link their many files than to run them. These
 * stay out, because they look for addons or WebAssembly beside their own files.
 */
const WITH_OWN_FILES = ["@electric-sql/pglite", "@myriaddreamin/typst-ts-node-compiler", "unpdf"];

/**
 * A library that our code loads with `import()` stays out too. If it is written as CommonJS, a bundled one would have
 * only its default export.
 * @type {import("esbuild").Plugin}
 */
const leaveLateImports = {
  name: "leave-late-imports",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^[^./]/ }, ({ kind, importer }) =>
      kind === "dynamic-import" && !relative(".", importer).includes("node_modules") ? { external: true } : undefined,
    ),
};

/** The libraries that are written as CommonJS load Node's own modules with this. */
const DEFINE_REQUIRE = `import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);`;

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
    external: WITH_OWN_FILES,
    plugins: [leaveLateImports],
    banner: { js: DEFINE_REQUIRE },
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
    outExtension: { ".js": ".mjs" },
    sourcemap: true,
    sourcesContent: false,
  });
} else {
  const { metafile } = await build({
    ...shared,
    entryPoints: ["proxy.ts", "app"].flatMap(filesIn).filter((file) => /\.tsx?$/.test(file)),
    packages: "external",
    external: ["*.css", "*.svg", "*.png", "*.woff2"],
    metafile: true,
    write: false,
  });
  writeFileSync(listFile, Object.keys(metafile.inputs).join("\n"));
}
