import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { RoomsPage } from "../server/dashboard/dashboard.types";
import type { TestServer } from "../server/testing/server";
import { call } from "./client";

export interface Member {
  token: string;
  organizationId: string;
}

/** Someone with an organization and its access token, made by the operator's command. */
export async function createMember(server: TestServer): Promise<Member> {
  const createUser = ["dist/parlour.mjs", "admin", "create-user", "--email", "bench@example.com", "--org", "Benchmark"];
  const { stdout } = await promisify(execFile)(process.execPath, createUser, { env: server.env as NodeJS.ProcessEnv });
  const { token, organization_id: organizationId } = JSON.parse(stdout) as { token: string; organization_id: string };
  return { token, organizationId };
}

export async function dashboardOf(server: TestServer, member: Member, query: string): Promise<RoomsPage> {
  const input = encodeURIComponent(JSON.stringify({ organizationId: member.organizationId, query }));
  const url = `${server.url}/api/trpc/dashboard.rooms?input=${input}`;
  return (await call<{ result: { data: RoomsPage } }>(url, { token: member.token })).result.data;
}
