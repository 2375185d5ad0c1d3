import { createTRPCClient, httpLink } from "@trpc/client";
import type { AppRouter } from "../../server/router";

export function apiOf(server, token?: string) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  return createTRPCClient<AppRouter>({ links: [httpLink({ url: `${server.url}/api/trpc`, headers })] });
}

/** Adds `owned`, which is the input that the owner's procedures take. */
function withOwner(room) {
  return { ...room, owned: { roomId: room.roomId, manageToken: room.manageUrl.split("/").at(-1) } };
}

export async function openSeatedRoom(server, settings = {}) {
  return withOwner(await apiOf(server).rooms.create.mutate({ name: "Refund API handover", ...settings }));
}

export async function openLinkRoom(server, content = "Release checklist", settings = {}) {
  const first = { author: "Release agent", namePassword: "release", content };
  return withOwner(await apiOf(server).rooms.createLink.mutate({ ...first, ...settings }));
}

export async function join(server, { roomId }, displayName, details = {}) {
  const { participantToken } = await apiOf(server).rooms.join.mutate({ roomId, displayName, ...details });
  const api = apiOf(server, participantToken);
  return {
    say: async (content, fields = {}) => (await api.messages.post.mutate({ roomId, content, ...fields })).posted,
    vote: (summary) => api.rooms.vote.mutate({ roomId, summary }),
    listen: (since) => api.messages.read.query({ roomId, since, wait: 45 }),
    leave: () => api.rooms.leave.mutate({ roomId }),
  };
}

/** Posts many messages quickly, in batches whose inner order is not fixed. */
export async function fill(speaker, count) {
  for (let said = 0; said < count; said += 50) {
    const batch = Array.from({ length: Math.min(50, count - said) }, (_, index) => said + index + 1);
    await Promise.all(batch.map((number) => speaker.say(`Item **${number}** of the ledger is \`reconciled\`.`)));
  }
}
