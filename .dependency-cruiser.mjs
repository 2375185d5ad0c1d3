// Imports go only downwards in this list, and never in a circle. Folders of one layer may use each other, one way.
const LAYERS = [
  ["main.ts", "web/"],
  ["doors/"],
  ["background-tasks.ts", "router.ts", "wiring.ts"],
  ["operator/"],
  ["apps/", "claims/", "dashboard/", "domains/", "owner/", "screen/", "seats/"],
  ["news/"],
  [
    "agents/",
    "comments/",
    "contracts/",
    "coordination/",
    "copies/",
    "documents/",
    "files/",
    "keys/",
    "notices/",
    "pdf/",
    "retention/",
    "signers/",
    "webhooks/",
  ],
  ["room/"],
  ["accounts/", "invites/"],
  ["platform/"],
];

const inServer = (names) => `^server/(${names.join("|")})`;
const error = (name, from, to) => ({ name, severity: "error", from, to });

const config = {
  forbidden: [
    error("no-circle", {}, { circular: true }),
    {
      ...error("no-circle-of-folders", { path: "^server/[^/]+$" }, { path: "^server/[^/]+$", circular: true }),
      scope: "folder",
    },
    ...LAYERS.slice(1).map((layer, above) =>
      error("no-upward-import", { path: inServer(layer) }, { path: inServer(LAYERS.slice(0, above + 1).flat()) }),
    ),
    error("every-folder-has-a-layer", { path: "^server/", pathNot: inServer(LAYERS.flat()) }, {}),
    // Whatever ships, in the server or in the pages' bundles, must be visible to `npm audit --omit=dev`.
    error(
      "ships-as-a-dependency",
      {},
      { dependencyTypes: ["npm-dev", "npm-no-pkg"], dependencyTypesNot: ["type-only"] },
    ),
    error("server-knows-no-page", { path: "^server/" }, { path: "^(app|components|cli)/" }),
    error(
      "database-only-through-procedures",
      { path: "^(app|components|server/doors)/" },
      { path: "^server/platform/database/|^node_modules/(@prisma|@electric-sql|pg)/" },
    ),
  ],
  options: {
    exclude: { path: String.raw`\.test\.tsx?$|^server/testing/` },
    doNotFollow: { path: "node_modules|/generated/" },
    // Packages that name their files only in `exports` would otherwise go unchecked.
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "require", "node", "default"] },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    skipAnalysisNotInRules: true,
  },
};

export default config;
