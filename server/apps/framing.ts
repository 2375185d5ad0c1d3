import { Prisma } from "../platform/database/generated/client";
import type { Context } from "../room/trpc";
import { homeOf, type App, type AsApp } from "./app-access";
import { changeApp } from "./change-app";
import type { Framing, FramingReply, SideFraming } from "./framing.types";

/** Test rooms have a framing of their own, so that a test key cannot let a site frame the live rooms' pages. */
const columnFor = (isTest: boolean): "framing" | "testFraming" => (isTest ? "testFraming" : "framing");

const framingIn = (app: Pick<App, "framing" | "testFraming">, isTest: boolean): Framing | null =>
  app[columnFor(isTest)] as Framing | null;

export function readFraming({ app }: AsApp): FramingReply {
  return { framing: framingIn(app, homeOf(app).isTest) };
}

export async function setFraming(context: AsApp, framing: Framing | null): Promise<FramingReply> {
  const { appId: id, isTest } = homeOf(context.app);
  const data = { [columnFor(isTest)]: framing ?? Prisma.DbNull };
  await changeApp(context, "framing_set", (tx) => tx.app.updateMany({ where: { id }, data }));
  return { framing };
}

/** Returns the framing of the side whose page has this key, or had it before its person took the link. */
export async function framingOfSeat({ services: { db, keyring } }: Context, key: string): Promise<SideFraming | null> {
  const hash = keyring.hash(key);
  const [side] = await db.prisma.$queryRaw<
    (Pick<App, "framing" | "testFraming"> & { isTest: boolean; roomId: string; ref: string })[]
  >`SELECT app.framing, app."testFraming", room."isTest", side."roomId", side.ref
    FROM "Participant" AS seat JOIN "Side" AS side ON side.id = seat.id JOIN "Room" AS room ON room.id = side."roomId"
      JOIN "HostedRoom" AS hosted ON hosted."roomId" = room.id JOIN "App" AS app ON app.id = hosted."appId"
    WHERE seat."seatKeyHash" = ${hash} OR seat."agentKeyHash" = ${hash}`;
  const framing = side && framingIn(side, side.isTest);
  return framing ? { ...framing, room_id: side.roomId, side: side.ref } : null;
}
