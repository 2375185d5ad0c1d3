import { Resolver } from "node:dns";
import { resolve } from "node:path";
import { z } from "zod";
import {
  ANSWER_TOKENS,
  ANTHROPIC_URL,
  baseUrlOf,
  CONTEXT_TOKENS,
  isPlainUrl,
  PROVIDERS,
  type ModelSettings,
} from "./model-settings";
import { operatorSettings } from "./operator-settings";
import { pdfConfigOf, pdfSettings } from "./pdf-settings";
import { StartupError } from "./startup-error";

const wholeNumber = (min: number, max: number): z.ZodType<number> => {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error });
};

const postgresUrl = z.string().regex(/^postgres(ql)?:\/\//i, "must start with postgresql://");

const onOrOff = z.stringbool({ error: "must be on or off" });

const origin = z
  .url({ protocol: /^https?$/, error: "must be an http or https URL, such as https://parlour.example.com" })
  .transform((text) => new URL(text))
  .refine((url) => url.href === `${url.origin}/`, "must be an origin alone, with no path, query or user")
  .transform((url) => url.origin);

const issuer = z
  .url({ protocol: /^https?$/, error: "must be an http or https URL, such as https://id.example.com" })
  // Providers show the issuer with or without this path, so both are accepted.
  .transform((url) => url.replace(/(?:\/\.well-known\/openid-configuration)?\/*$/, ""));

const HOST_AND_PORT = /^(?<host>[^\s/:@?#*[\]]+|\[[\da-f:.]+\])(?<port>:\d{1,5})?$/i;

/** Each host is normalized as `URL` does it, so that it can be compared with a URL's hostname. */
const hostList = z.string().transform((list, context) =>
  list
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((entry) => {
      const { host, port = "" } = HOST_AND_PORT.exec(entry)?.groups ?? {};
      if (host && URL.canParse(`http://${entry}`)) return new URL(`http://${host}`).hostname + port;
      context.addIssue(`must list each as host or host:port, such as hooks.lan:8443, and has ${JSON.stringify(entry)}`);
      return z.NEVER;
    }),
);

const smtpUrl = z.url({
  protocol: /^smtps?$/,
  hostname: /./,
  error: "must be an smtp or smtps URL, such as smtps://user:password@mail.example.com",
});

const sender = z
  .string()
  .regex(
    /^(?:[^\s<>@,]+@[^\s<>@,]+|[^<>\p{Cc}]*<[^\s<>@,]+@[^\s<>@,]+>)$/u,
    "must be one address, such as parlour@example.com or Parlour <parlour@example.com>",
  );

const serverList = z.string().transform((list, context) => {
  const servers = list.split(/[\s,]+/).filter(Boolean);
  try {
    new Resolver().setServers(servers);
  } catch {
    context.addIssue("must list IP addresses, such as 192.0.2.53 or [2001:db8::53]:5353");
  }
  return servers;
});

/** Groups of settings that must be given together. */
const SETTING_GROUPS = [
  ["GITHUB_CLIENT_ID", "GITHUB_CLIENT_SECRET"],
  ["OIDC_ISSUER", "OIDC_CLIENT_ID", "OIDC_CLIENT_SECRET"],
  ["SMTP_URL", "MAIL_FROM"],
] as const;

const settings = z
  .object({
    PORT: wholeNumber(0, 65535).default(3000),
    HOST: z.string().default("127.0.0.1"),
    PUBLIC_URL: origin.optional(),
    TRUST_PROXY: onOrOff.default(false),
    ALLOWED_HOSTS: hostList.default([]),
    DATA_DIR: z.string().default("data"),
    DATABASE_URL: postgresUrl.optional(),
    DATABASE_DIRECT_URL: postgresUrl.optional(),
    DATABASE_TIMEOUT_SECONDS: wholeNumber(1, 3600).default(10),
    SECRET_KEY: z.string().min(32, "must have at least 32 characters: try `openssl rand -hex 32`").optional(),
    RATE_LIMITS: onOrOff.default(true),
    ROOM_TTL_SECONDS: wholeNumber(1, 365 * 86_400).default(604_800),
    OUTBOUND_ALLOW_HOSTS: hostList.default([]),
    DNS_SERVERS: serverList.default([]),
    LOG_LEVEL: z
      .string()
      .toLowerCase()
      .pipe(z.enum(["debug", "info", "warn", "error", "silent"], "must be debug, info, warn, error or silent"))
      .default("info"),
    METRICS_PORT: wholeNumber(0, 65535).optional(),
    METRICS_HOST: z.string().default("127.0.0.1"),
    MODEL_PROVIDER: z
      .string()
      .toLowerCase()
      .pipe(z.enum(PROVIDERS, "must be openai-compatible or anthropic"))
      .default("openai-compatible"),
    MODEL_BASE_URL: z
      .url({ protocol: /^https?$/, error: "must be an http or https URL, such as http://127.0.0.1:11434/v1" })
      .pipe(z.string().refine(isPlainUrl, "must have no user, password or query").transform(baseUrlOf))
      .optional(),
    MODEL_NAME: z.string().optional(),
    MODEL_API_KEY: z.string().optional(),
    MODEL_CONTEXT_TOKENS: wholeNumber(CONTEXT_TOKENS.least, CONTEXT_TOKENS.most).default(CONTEXT_TOKENS.usual),
    MODEL_ANSWER_TOKENS: wholeNumber(ANSWER_TOKENS.least, ANSWER_TOKENS.most).default(ANSWER_TOKENS.usual),
    GUEST_MODEL_TOKENS: wholeNumber(0, Number.MAX_SAFE_INTEGER).default(0),
    SMTP_URL: smtpUrl.optional(),
    MAIL_FROM: sender.optional(),
    GUEST_ROOMS: onOrOff.default(true),
    PASSWORD_LOGIN: onOrOff.default(true),
    SIGNUP: z
      .string()
      .toLowerCase()
      .pipe(z.enum(["open", "invite"], "must be open or invite"))
      .optional(),
    GITHUB_CLIENT_ID: z.string().optional(),
    GITHUB_CLIENT_SECRET: z.string().optional(),
    OIDC_ISSUER: issuer.optional(),
    OIDC_CLIENT_ID: z.string().optional(),
    OIDC_CLIENT_SECRET: z.string().optional(),
    OIDC_NAME: z.string().default("single sign-on"),
    ...operatorSettings.shape,
    ...pdfSettings.shape,
  })
  .refine((given) => !given.PDF_SEAL_PASSWORD || given.PDF_SEAL_FILE, {
    path: ["PDF_SEAL_FILE"],
    error: "is required with PDF_SEAL_PASSWORD",
  })
  .refine((given) => !given.DATABASE_URL || given.SECRET_KEY, {
    path: ["SECRET_KEY"],
    error: "is required with DATABASE_URL, and must be the same on every instance: try `openssl rand -hex 32`",
  })
  .refine((given) => !given.DATABASE_DIRECT_URL || given.DATABASE_URL, {
    path: ["DATABASE_URL"],
    error: "is required with DATABASE_DIRECT_URL",
  })
  .refine((given) => given.PASSWORD_LOGIN || given.GITHUB_CLIENT_ID || given.OIDC_ISSUER, {
    path: ["PASSWORD_LOGIN"],
    error: "can be off only with a provider to sign in through: set OIDC_ISSUER or GITHUB_CLIENT_ID",
  })
  .superRefine((given, context) => {
    for (const names of SETTING_GROUPS) {
      const [present, missing] = [names.find((name) => given[name]), names.find((name) => !given[name])];
      if (present && missing)
        context.addIssue({ code: "custom", path: [missing], message: `is required with ${present}` });
    }
  });

interface OAuthClient {
  clientId: string;
  clientSecret: string;
}

function clientOf(clientId: string | undefined, clientSecret: string | undefined): OAuthClient | undefined {
  return clientId && clientSecret ? { clientId, clientSecret } : undefined;
}

function modelOf(given: z.infer<typeof settings>): ModelSettings | undefined {
  const { MODEL_PROVIDER: provider, MODEL_NAME: name, MODEL_API_KEY: apiKey } = given;
  const baseUrl = given.MODEL_BASE_URL ?? (provider === "anthropic" ? ANTHROPIC_URL : undefined);
  const { MODEL_CONTEXT_TOKENS: contextTokens, MODEL_ANSWER_TOKENS: answerTokens } = given;
  return name && baseUrl ? { provider, baseUrl, name, apiKey, contextTokens, answerTokens } : undefined;
}

function configOf(data: z.infer<typeof settings>) {
  const oidcClient = clientOf(data.OIDC_CLIENT_ID, data.OIDC_CLIENT_SECRET);
  return {
    port: data.PORT,
    host: data.HOST,
    publicUrl: data.PUBLIC_URL,
    trustProxy: data.TRUST_PROXY,
    /** Host names without ports, since a port does not change who owns a name. */
    allowedHosts: data.ALLOWED_HOSTS.map((host) => host.replace(/:\d+$/, "")),
    dataDir: resolve(data.DATA_DIR),
    databaseUrl: data.DATABASE_URL,
    databaseDirectUrl: data.DATABASE_DIRECT_URL,
    databaseTimeoutMs: data.DATABASE_TIMEOUT_SECONDS * 1000,
    secretKey: data.SECRET_KEY,
    rateLimits: data.RATE_LIMITS,
    roomTtlSeconds: data.ROOM_TTL_SECONDS,
    outboundAllowHosts: data.OUTBOUND_ALLOW_HOSTS,
    dnsServers: data.DNS_SERVERS,
    logLevel: data.LOG_LEVEL,
    metrics: data.METRICS_PORT === undefined ? undefined : { host: data.METRICS_HOST, port: data.METRICS_PORT },
    model: modelOf(data),
    /** The tokens that all hosted voices outside apps may together spend on the server's model in a month. */
    guestModelTokens: data.GUEST_MODEL_TOKENS,
    mail: data.SMTP_URL && data.MAIL_FROM ? { smtpUrl: data.SMTP_URL, from: data.MAIL_FROM } : undefined,
    guestRooms: data.GUEST_ROOMS,
    passwordLogin: data.PASSWORD_LOGIN,
    // Strangers must not be able to spend the server's own model.
    signUp: data.SIGNUP ?? (data.MODEL_NAME ? ("invite after the first" as const) : "open"),
    github: clientOf(data.GITHUB_CLIENT_ID, data.GITHUB_CLIENT_SECRET),
    oidc:
      oidcClient && data.OIDC_ISSUER ? { ...oidcClient, issuer: data.OIDC_ISSUER, name: data.OIDC_NAME } : undefined,
    /** The contact that the pages tell people to ask for help. */
    operatorContact: data.OPERATOR_CONTACT,
    backups: data.BACKUP_DIR ? { folder: resolve(data.BACKUP_DIR), keep: data.BACKUP_KEEP } : undefined,
    pdf: pdfConfigOf(data),
    fileMaxBytes: data.FILE_MAX_BYTES,
    roomFilesMaxBytes: data.ROOM_FILES_MAX_BYTES,
    /** In bytes. Unset is no limit. */
    storage: {
      clientDaily: data.RATE_LIMITS ? data.CLIENT_DAILY_BYTES : undefined,
      organization: data.ORGANIZATION_QUOTA,
      guests: data.GUEST_QUOTA,
      // PostgreSQL's disk cannot be seen from here.
      minFreeDisk: data.DATABASE_URL ? undefined : data.MIN_FREE_DISK,
    },
  };
}

export type Config = ReturnType<typeof configOf>;

export function readConfig(env: Record<string, string | undefined>): Config {
  // An empty value means unset, and an env file written on Windows leaves a CR behind.
  const given = Object.entries(env).map(([name, value]) => [name, value?.trim() || undefined]);
  const { data, error } = settings.safeParse(Object.fromEntries(given));
  if (!error) return configOf(data);
  const [issue] = error.issues;
  throw new StartupError(`${issue?.path.join("")} ${issue?.message}.`);
}
