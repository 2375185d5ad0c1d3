import { randomUUID } from "node:crypto";
import { afterAll, beforeAll } from "vitest";
import { browser } from "./accounts";
import { ok } from "./http";
import { startMailServer } from "./notices";
import { startServer } from "./server";

export const newAddress = () => `${randomUUID()}@example.com`;

/** A server that sends mail to a real SMTP server on loopback, for the tests of one file. */
export function useMailingServer() {
  const [server, mail] = [{}, {}];
  beforeAll(async () => {
    Object.assign(mail, await startMailServer());
    Object.assign(server, await startServer({ env: { ...mail.env, SIGNUP: "open" } }));
  });
  afterAll(async () => {
    await server.stop?.();
    mail.stop?.();
  });

  /** A seat's page in one browser, which keeps any unlock token that it is sent. */
  function pageOf(room, seatUrl, { client = browser(server), unlockToken } = {}) {
    const headers = { authorization: `Bearer ${seatUrl.split("/").at(-1)}` };
    const call = (type) => async (path, input) => {
      const unlock = unlockToken && { "x-parlour-unlock": unlockToken };
      const reply = await client[type](path, { roomId: room.id, ...input }, { ...headers, ...unlock });
      unlockToken = reply.body?.unlockToken ?? unlockToken;
      return reply;
    };
    const [act, read] = [call("mutate"), call("query")];
    const enterCode = ({ ticket, address }, code = mail.mailsTo(address).findLast((each) => each.code).code) =>
      act("signers.enterCode", { ticket, code });
    return {
      ...{ act, read, enterCode, seatUrl },
      approve: (version = 1) => act("documents.approve", { version }),
      isLocked: async () => (await ok(read("signers.standing"))).isLocked,
      async confirm(address = newAddress()) {
        const { unlockToken: token } = await ok(enterCode(await ok(act("signers.addAddress", { address }))));
        return { address, unlockToken: token };
      },
    };
  }
  return { server, mail, pageOf };
}
