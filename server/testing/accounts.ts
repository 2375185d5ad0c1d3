import { randomUUID } from "node:crypto";
import { SCOPES } from "../accounts/organizations/roles";
import type { TestServer } from "./server";

// Playwright's tests use this file too, so it imports nothing from Vitest.

export const PASSWORD = "correct horse battery";

type Fields = Record<string, string>;
type Server = Pick<TestServer, "url">;
type Browser = ReturnType<typeof browser>;
type Team = { organizationId: string; owner: Browser };

/** A client that keeps cookies, as a browser does. */
export function browser(server: Server) {
  const cookies = new Map<string, string>();
  const cookie = () => [...cookies].map((pair) => pair.join("=")).join("; ");
  async function send(path: string, { headers, ...init }: RequestInit & { headers?: Fields } = {}) {
    const response = await fetch(server.url + path, {
      redirect: "manual",
      ...init,
      headers: { cookie: cookie(), ...headers },
    });
    for (const header of response.headers.getSetCookie()) {
      const [, name = "", value = ""] = /^([^=]*)=([^;]*)/.exec(header) ?? [];
      cookies.set(name, value);
    }
    return response;
  }
  async function authPost(path: string, fields?: Fields) {
    const { csrfToken } = (await (await send("/api/auth/csrf")).json()) as { csrfToken: string };
    return send(`/api/auth/${path}`, {
      method: "POST",
      body: new URLSearchParams({ ...fields, csrfToken, json: "true" }),
    });
  }
  /** Gives `{ status, body }`, with a refusal in `body.error` as at the doors. */
  async function trpc(type: "query" | "mutation", path: string, input?: object, headers?: Fields) {
    const json = JSON.stringify(input ?? {});
    const response = await (type === "query"
      ? send(`/api/trpc/${path}?input=${encodeURIComponent(json)}`, { headers })
      : send(`/api/trpc/${path}`, {
          method: "POST",
          body: json,
          headers: { "content-type": "application/json", ...headers },
        }));
    const text = await response.text();
    const { result, error } = JSON.parse(text);
    return {
      status: response.status,
      text,
      body: error ? { error: { ...error.data, message: error.message } } : result.data,
    };
  }
  return {
    send,
    cookie,
    query: (path: string, input?: object, headers?: Fields) => trpc("query", path, input, headers),
    mutate: (path: string, input?: object, headers?: Fields) => trpc("mutation", path, input, headers),
    signIn: (email: string, password = PASSWORD) => authPost("callback/credentials", { email, password }),
    signOut: () => authPost("signout"),
  };
}

async function succeeded(pending: ReturnType<Browser["query"]>) {
  const { status, text, body } = await pending;
  if (status !== 200) throw new Error(text);
  return body;
}

/** A browser that is signed in to a new account. */
export async function person(server: Server, name = "Founder") {
  const client = browser(server);
  const email = `${randomUUID()}@example.com`;
  const { userId } = await succeeded(client.mutate("accounts.signUp", { email, name, password: PASSWORD }));
  await client.signIn(email);
  return { ...client, userId, email, name };
}

export async function tokenFor(member: Browser, organizationId: string, scopes = SCOPES, expiresInDays = null) {
  const request = { organizationId, name: "Test", scopes, expiresInDays };
  return succeeded(member.mutate("organizations.tokens.create", request));
}

/** A new organization, with its owner and a token of theirs that has every scope. */
export async function organization(server: Server, ownerName?: string) {
  const owner = await person(server, ownerName);
  const { organizationId } = await succeeded(owner.mutate("organizations.create", { name: "Example" }));
  return { organizationId, owner, ...(await tokenFor(owner, organizationId)) };
}

/** A new person, who joins by invitation. */
export async function colleague(server: Server, { organizationId, owner }: Team, role = "member", name = "Colleague") {
  const { url } = await succeeded(owner.mutate("organizations.invitations.create", { organizationId, role }));
  const member = await person(server, name);
  await succeeded(member.mutate("organizations.invitations.accept", { token: url.split("/").at(-1) }));
  return member;
}
