import next from "eslint-config-next/core-web-vitals";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

const TESTS = ["**/*.test.{ts,tsx}", "server/testing/**", "e2e/**"];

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
  // A door holds the services, so it could reach the database with no import.
  {
    files: ["server/doors/**", "app/**", "components/**"],
    ignores: TESTS,
    rules: { "no-restricted-properties": ["error", { property: "prisma", message: "Go through a tRPC procedure." }] },
  },
);
