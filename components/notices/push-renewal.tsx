"use client";

import { useEffect } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { keepSubscribed } from "./browser-push";

/** Not every browser tells the worker when its subscription lapses, so each visit checks. */
export function PushRenewal(): null {
  const api = useTRPCClient();
  useEffect(() => {
    // After a failure the next visit tries again, and the seat's settings offer "On this device" meanwhile.
    keepSubscribed(api.notices).catch(() => undefined);
  }, [api]);
  return null;
}
