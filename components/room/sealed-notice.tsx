import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

/** Replaces the invite once every seat is taken. */
export function SealedNotice(): ReactNode {
  return (
    <Notice title="The room is sealed">
      Its last seat was taken, so nobody else can join unless its owner opens a seat again. Others can still watch.
    </Notice>
  );
}
