import { readdirSync } from "node:fs";
import next from "eslint-config-next/core-web-vitals";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

const TESTS = ["**/*.test.{ts,tsx}", "server/testing/**", "e2e/**"];

const DATABASE = {
  regex: "^(@prisma/|@electric-sql/|pg$)|(^|/)platform/database(/|$)",
  message: "Pages and doors reach the database through tRPC procedures.",
};
const DOORS = { regex: "(^|/)doors(/|$)", message: "Doors call features, never the reverse." };
// Read from disk, so that a new feature's folder is covered from its first day.
const ABOVE_PLATFORM = readdirSync(`${import.meta.dirname}/server`, { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && entry.name !== "platform")
  .map(({ name }) => name);
const FEATURES = {
  regex: `^(@/server/|(\\.\\./)+)(${ABOVE_PLATFORM.join("|")})(/|$)`,
  message: "Features call the platform, never the reverse.",
};
const PAGES = { regex: "^(@/|(\\.\\./)+)(app|components)/", message: "Pages call the server, never the reverse." };

/** Calls go one way: pages and doors → procedures → features → platform. */
function layer(files, ...patterns) {
  return { files, ignores: TESTS, rules: { "no-restricted-imports": ["error", { patterns }] } };
}

export default defineConfig(
  globalIgnores([".next", "dist", "data", "test-results", "playwright-report", "next-env.d.ts", "**/generated"]),
  // React's rules are slow, and only pages can break them.
  { files: ["{app,components}/**/*.{ts,tsx}", "proxy.ts"], extends: [next] },
  typescript.configs.recommended,
  {
    files: ["{app,bench,cli,components,scripts,server}/**/*.{ts,tsx,mjs}"],
    ignores: TESTS,
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  {
    files: ["**/*.{ts,tsx}"],
    ignores: TESTS,
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }] } },
  // Playwright's fixtures call a function named `use`, which is no React hook.
  { files: TESTS, rules: { "react-hooks/rules-of-hooks": "off" } },
  layer(["server/*/**"], DOORS, PAGES),
  layer(["server/web/**"], PAGES),
  layer(["server/platform/**"], DOORS, FEATURES, PAGES),
  layer(["server/doors/**"], DATABASE, PAGES),
  layer(["app/**", "components/**"], DATABASE),
  // A door holds the services, so it could reach the database with no import.
  {
    files: ["server/doors/**", "app/**", "components/**"],
    ignores: TESTS,
    rules: { "no-restricted-properties": ["error", { property: "prisma", message: DATABASE.message }] },
  },
);
