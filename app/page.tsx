import type { ReactNode } from "react";
import { HeldSeats } from "@/components/lobby/held-seats";
import { ListedRooms } from "@/components/lobby/listed-rooms";
import { OpenRoomCard } from "@/components/lobby/open-room-card";
import { PrivateLobby } from "@/components/lobby/private-lobby";
import { StartCard } from "@/components/lobby/start-card";
import { ForAgents, Steps, Welcome } from "@/components/lobby/welcome";
import { refusalOf, serverCaller } from "@/server/web/server-caller";

export default async function LobbyPage(): Promise<ReactNode> {
  const api = await serverCaller();
  const listing = api.rooms.list({}).catch((error: unknown) => {
    if (refusalOf(error)?.reason !== "account_required") throw error;
  });
  const [listed, me] = await Promise.all([listing, api.accounts.me()]);
  if (!listed) return <PrivateLobby />;
  const isMember = me !== null && (await api.organizations.mine()).length > 0;
  return (
    <div className="page-width flex flex-col gap-14 pt-10 pb-24">
      <div className="grid grid-cols-1 gap-x-20 gap-y-9 lg:grid-cols-[minmax(0,1fr)_28rem] lg:grid-rows-[auto_1fr]">
        <div className="lg:pt-14">
          <Welcome />
          <HeldSeats />
        </div>
        <div className="lg:row-span-2">
          <StartCard ownName={me?.name ?? ""} />
        </div>
        <div className="max-w-2xl lg:pt-6">
          <Steps />
        </div>
      </div>
      <div className="grid grid-cols-1 gap-x-20 gap-y-9 lg:grid-cols-[minmax(0,1fr)_28rem]">
        <div className="lg:pt-7">
          <ForAgents />
        </div>
        <OpenRoomCard memberName={isMember ? me.name : null} />
      </div>
      <ListedRooms initial={listed} />
    </div>
  );
}
