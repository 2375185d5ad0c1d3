import { useMutation } from "@tanstack/react-query";
import { BellRing } from "lucide-react";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPCClient } from "@/components/api/trpc";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { subscribe } from "./browser-push";
import { useShowChannels } from "./use-channels";

const OBSTACLES = {
  denied: "This browser does not let Parlour show notifications. Allow them in its settings for this site.",
  unreachable: "This browser could not sign up for notifications. A private window never can. Choose another way.",
};

export function PushButton({ roomId, onAdded }: { roomId: string; onAdded: () => Promise<unknown> }): ReactNode {
  const { notices } = useTRPCClient();
  const show = useShowChannels(roomId);
  const add = useMutation({
    async mutationFn(permission: Promise<NotificationPermission>) {
      if ((await permission) !== "granted") return OBSTACLES.denied;
      const subscription = await subscribe(notices, await notices.pushKey.mutate()).catch(() => null);
      if (!subscription) return OBSTACLES.unreachable;
      const channels = await notices.addPush.mutate({ roomId, ...subscription });
      await onAdded();
      show(channels);
      return null;
    },
  });
  return (
    <>
      {/* Safari asks for permission only if the request is made in the tap's own handler. */}
      <Button variant="secondary" busy={add.isPending} onClick={() => add.mutate(Notification.requestPermission())}>
        {!add.isPending && <BellRing aria-hidden />} On this device
      </Button>
      {add.data && (
        <Notice tone="caution" className="order-last w-full">
          {add.data}
        </Notice>
      )}
      <FailureNotice error={add.error} className="order-last w-full" />
    </>
  );
}
